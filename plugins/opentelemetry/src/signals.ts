import type { ConnectionContext, RailyardEvent } from "railyard/plugin";
import type { Point, Span } from "./otlp.ts";

type Railyard = ConnectionContext<unknown>["railyard"];

interface Signals {
  span: Span;
  points: Point[];
}

const TOKEN_BOUNDS = Array.from({ length: 14 }, (_, power) => 4 ** power);
/** The conventions' bounds end at 82 seconds, which most turns of an agent outlast. These go on doubling. */
const SECOND_BOUNDS = Array.from({ length: 20 }, (_, power) => 2 ** power / 100);

/** The branches of a loop and the candidates of a race are in the trace of their run. */
async function traceOf(runId: string, railyard: Railyard): Promise<string> {
  const { parentId } = await railyard.findRun({ runId });
  return parentId === null ? runId : traceOf(parentId, railyard);
}

async function ofCall({ at, projectId, data }: RailyardEvent, railyard: Railyard): Promise<Signals> {
  const call = await railyard.getCall({ projectId: projectId ?? "", callId: String(data.callId) });
  const { id, runId, role, usage, microUsd, status } = call;
  const error = status === "completed" ? null : status;
  // The conventions count what came from the cache as input too.
  const input = usage && usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens;
  const usd = microUsd === null ? null : microUsd / 1e6;
  const shared = {
    "gen_ai.operation.name": "invoke_agent",
    "gen_ai.provider.name": call.provider,
    "gen_ai.agent.name": role,
    "gen_ai.request.model": call.model,
    "railyard.project.id": call.projectId,
  };
  const paid = { ...shared, "railyard.billing": call.billing, "railyard.cost.kind": call.costKind ?? "unknown" };
  const tokens = (type: string, value: number | null | undefined): Point[] =>
    typeof value === "number"
      ? [
          {
            name: "gen_ai.client.token.usage",
            unit: "{token}",
            value,
            bounds: TOKEN_BOUNDS,
            attributes: { ...shared, "gen_ai.token.type": type },
          },
        ]
      : [];
  return {
    span: {
      trace: runId === null ? id : await traceOf(runId, railyard),
      id,
      parent: call.attemptId,
      name: `invoke_agent ${role}`,
      isClient: true,
      from: call.startedAt,
      to: at,
      error,
      attributes: {
        ...paid,
        "gen_ai.conversation.id": call.sessionId,
        "gen_ai.usage.input_tokens": input,
        "gen_ai.usage.output_tokens": usage?.outputTokens,
        "gen_ai.usage.cache_read.input_tokens": usage?.cacheReadTokens,
        "gen_ai.usage.cache_creation.input_tokens": usage?.cacheWriteTokens,
        "railyard.call.id": id,
        "railyard.cost.usd": usd === null ? null : { double: usd },
      },
    },
    points: [
      ...tokens("input", input),
      ...tokens("output", usage?.outputTokens),
      {
        name: "gen_ai.client.operation.duration",
        unit: "s",
        value: call.activeMs / 1000,
        bounds: SECOND_BOUNDS,
        attributes: { ...shared, "error.type": error },
      },
      { name: "railyard.calls", unit: "{call}", value: 1, attributes: paid },
      ...(usd === null ? [] : [{ name: "railyard.cost", unit: "{USD}", value: usd, attributes: paid }]),
    ],
  };
}

async function ofStep({ at, runId, data }: RailyardEvent, railyard: Railyard): Promise<Signals> {
  const { attemptId, stepId, attempt, outcome, status, reason, durationMs } = data;
  const span = {
    trace: await traceOf(runId ?? "", railyard),
    id: String(attemptId),
    parent: runId,
    name: `step ${String(stepId)}`,
    from: new Date(Date.parse(at) - Number(durationMs)).toISOString(),
    to: at,
    error: status === "failed" ? String(reason ?? outcome) : null,
    attributes: {
      "railyard.step.id": String(stepId),
      "railyard.step.attempt": Number(attempt),
      "railyard.step.outcome": typeof outcome === "string" ? outcome : null,
    },
  };
  return { span, points: [] };
}

async function ofRun({ at, runId, data: { status, reason } }: RailyardEvent, railyard: Railyard): Promise<Signals> {
  const run = await railyard.findRun({ runId: runId ?? "" });
  const error = status === "failed" ? String(reason) : null;
  const shared = {
    "gen_ai.workflow.name": run.loop,
    "railyard.project.id": run.projectId,
    "railyard.run.status": String(status),
  };
  const span = {
    trace: await traceOf(run.runId, railyard),
    id: run.runId,
    parent: run.parentId,
    name: `invoke_workflow ${run.loop}`,
    from: run.createdAt,
    to: at,
    error,
    attributes: {
      ...shared,
      "gen_ai.operation.name": "invoke_workflow",
      "railyard.run.id": run.runId,
      "railyard.run.verified": status === "succeeded" && run.verifiedTree !== null,
      "railyard.delivery.id": run.deliveryId,
      "railyard.spec.id": run.specIds[0],
    },
  };
  const point = { name: "railyard.runs", unit: "{run}", value: 1, attributes: { ...shared, "error.type": error } };
  return { span, points: run.parentId === null ? [point] : [] };
}

export const signalsOf = (event: RailyardEvent, railyard: Railyard) =>
  (event.type === "call.ended" ? ofCall : event.type === "step.ended" ? ofStep : ofRun)(event, railyard);
