import { isRefusal } from "../errors.ts";
import { agentVariableNames, chooseProvider } from "../launch/provider-choice.ts";
import { usageSchema } from "../pricing/call.ts";
import { toMicroUsd } from "../pricing/cost.ts";
import type { CallContext, CallResult, ProviderEvent } from "../providers/provider.ts";
import { waitFor } from "../runs/problem.ts";
import { type Answer, answerSchema, type Turn } from "../runs/turn.ts";
import { programVariables } from "../settings/environment.ts";
import { clip, clipStart, firstLine } from "../text/clip.ts";
import { wasEnded } from "../verification/command.ts";
import { placeVariables } from "../workspaces/place.ts";
import type { StepContext } from "./context.ts";
import { watchdog } from "./watchdog.ts";

const MAX_LAST_WORDS = 12;
/** A reply is read from its end. */
const MAX_ANSWER_CHARACTERS = 1_000_000;

type OpenCall = Pick<Turn, "callId" | "request">;

export function providerOf({ providers, job }: StepContext) {
  const choice = chooseProvider(providers, job.frozen.settings, {});
  if (isRefusal(choice)) throw choice;
  return choice;
}

const diedUnseen = () => waitFor("interrupted", "The agent was cut short. Its work so far is kept.");

/** Sees a call that is in the ledger to its end, and records that. Without `fresh`, its program is an earlier process's. */
async function carryOut(
  context: StepContext,
  { callId, request }: OpenCall,
  fresh?: { prompt: string; maxCostUsd: number | null },
) {
  const { job, report, workspace, bench, lastWords } = context;
  const { settings } = job.frozen;
  const choice = providerOf(context);
  const { provider, options } = choice;
  const dog = watchdog(context, request.role);
  const seen = { sessionId: null as string | null, programs: 0, killed: false, replaying: false };

  // Reports made while the call runs are advisory: a fenced attempt learns of it from the one that follows the call.
  const inPassing = (reported: Promise<void>) => void reported.catch(() => {});
  function emit(event: ProviderEvent) {
    dog.feed();
    if (event.type === "quota") return undefined;
    if (event.type === "session") {
      inPassing(report.callUpdated(callId, { sessionId: event.sessionId }));
      return inPassing(report.progress({ sessionId: (seen.sessionId = event.sessionId) }));
    }
    if (event.type === "usage")
      return inPassing(report.callUpdated(callId, { usage: event.usage, model: event.model ?? settings.model }));
    if (!seen.replaying) report.log(event);
    if (event.type !== "text" && event.type !== "tool_use") return undefined;
    if (lastWords.push(clip(firstLine(event.text), 300)) > MAX_LAST_WORDS) lastWords.shift();
    return undefined;
  }

  const spawn: CallContext["spawn"] = async (program) => {
    const folder = `${context.callFolder(callId)}/${++seen.programs}`;
    const own = { folder, marker: `${bench.marker}${callId}`, signal: dog.signal };
    const onLine = (line: string, again = false) => {
      dog.feed();
      seen.replaying = again;
      program.onLine(line);
      seen.replaying = false;
    };
    if (fresh) {
      const onStart = (pid: number) => bench.onStart?.(pid);
      const signal = program.signal ? AbortSignal.any([dog.signal, program.signal]) : dog.signal;
      return bench.processes
        .record({ ...program, ...own, signal, cwd: workspace.path, attachable: true, onStart, onLine })
        .then((exit) => ((seen.killed = wasEnded(exit)), exit))
        .catch((error: unknown) => {
          if (dog.signal.aborted || !program.signal?.aborted) throw error;
          return { exitCode: null, stderr: "" };
        });
    }
    const exit = await bench.processes.attach({ ...own, since: job.attempt.startedAt, onLine });
    seen.killed ||= exit.exitCode === null;
    return exit;
  };

  const names = agentVariableNames(choice, settings);
  let result: CallResult;
  try {
    result = await provider.call(
      {
        ...request,
        ...(fresh ?? { prompt: "", maxCostUsd: null }),
        options,
        env: placeVariables(workspace, job.run.slot, programVariables(job.env, names)),
        cwd: workspace.path,
        folder: `${context.callFolder(callId)}/files`,
        runFolder: context.providerFolder(provider.id),
        mcpServers: provider.capabilities.mcp && request.access === "write" ? settings.mcpServers : {},
        model: settings.model,
        effort: settings.effort,
        maxTurns: settings.maxTurns,
      },
      { signal: dog.signal, emit, spawn },
    );
  } catch (error) {
    await report.callUpdated(callId, { status: "interrupted" });
    throw dog.signal.aborted ? dog.signal.reason : error;
  } finally {
    dog.stop();
  }

  const { costUsd, failure, model, text, reply } = result;
  const microUsd = costUsd !== undefined && Number.isFinite(costUsd) && costUsd >= 0 ? toMicroUsd(costUsd) : null;
  const usage = usageSchema.safeParse(result.usage).data;
  const spent = { microUsd, ...(usage && { usage }), ...(model && { model }) };
  if (failure && (seen.killed || dog.signal.aborted)) {
    await report.callUpdated(callId, { status: "interrupted", ...spent });
    throw dog.signal.aborted ? dog.signal.reason : diedUnseen();
  }
  const answer: Answer = {
    text: clipStart(text, MAX_ANSWER_CHARACTERS),
    reply,
    failure:
      failure &&
      (answerSchema.shape.failure.safeParse(failure).data ?? { kind: "error", message: `${failure.message}` }),
    sessionId: seen.sessionId,
  };
  await report.callUpdated(callId, { status: failure ? "failed" : "completed", ...spent }, answer);
  return { answer, microUsd, usage };
}

export const startCall = (context: StepContext, call: OpenCall, prompt: string, maxCostUsd: number | null) =>
  carryOut(context, call, { prompt, maxCostUsd });

/** For a call that an earlier process started. It rejects with an interruption if there is no answer to be had. */
export async function followCall(context: StepContext, call: OpenCall) {
  if (!providerOf(context).provider.capabilities.reattach) throw diedUnseen();
  context.report.log({ type: "notice", text: `The server is back, and picks up the ${call.request.role}'s call.` });
  await carryOut(context, call);
}
