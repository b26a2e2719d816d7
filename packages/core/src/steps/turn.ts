import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import { isRefusal } from "../errors.ts";
import { agentVariableNames, chooseProvider } from "../launch/provider-choice.ts";
import { promised } from "../operations/use-case.ts";
import { usageSchema } from "../pricing/call.ts";
import { formatUsd, knownMicroUsd, toMicroUsd, toUsd } from "../pricing/cost.ts";
import type { CallContext, CallFailure, CallRequest, CallResult } from "../providers/provider.ts";
import { halt, type Halt, waitFor } from "../runs/problem.ts";
import { programVariables } from "../settings/environment.ts";
import { placeVariables } from "../workspaces/place.ts";
import type { StepContext } from "./context.ts";

type TurnRequest = Pick<CallRequest<unknown>, "role" | "prompt" | "access" | "sessionId" | "replySchema">;
export type Turn = CallResult & { sessionId: string | null };

const REMEDIES: Partial<Record<CallFailure, [code: string, remedy: string]>> = {
  login: ["provider_login", "Log in to the provider again, or correct its key"],
  not_found: ["provider_unavailable", "Install the program, or correct its path"],
  turns: ["turn_limit", "Check in the log that the agent is getting somewhere"],
};

/** Takes an attempt's turns with the run's provider, each within the budget and the time limit, and each in the ledger. */
export function turnTaker({ job, providers, report, workspace, bench, signal }: StepContext) {
  const { run, frozen } = job;
  const { settings } = frozen;
  const choice = chooseProvider(providers, settings, {});
  if (isRefusal(choice)) throw choice;
  const { provider, options } = choice;
  const env = placeVariables(workspace, run.slot, programVariables(job.env, agentVariableNames(provider, settings)));
  const calls = job.calls.map(({ role, microUsd }) => ({ role, microUsd }));

  const overBudget = () =>
    waitFor(
      "budget",
      `The run has spent ${formatUsd(toUsd(knownMicroUsd(calls)))} of its limit of ${formatUsd(toUsd(run.maxMicroUsd ?? 0))}.`,
    );

  function haltFor({ kind, message }: NonNullable<CallResult["failure"]>): Halt {
    if (kind === "budget") return overBudget();
    if (kind === "quota") return waitFor("quota", message, "Wait until the provider's limit resets");
    const [code, remedy] = REMEDIES[kind] ?? [
      "provider_failed",
      "Remove the cause, or wait until the provider is back",
    ];
    return halt(code, `${provider.name}: ${message}`, remedy);
  }

  async function take(request: TurnRequest): Promise<Turn> {
    const left = run.maxMicroUsd === null ? null : run.maxMicroUsd - knownMicroUsd(calls);
    if (left !== null && left <= 0) throw overBudget();
    signal.throwIfAborted();
    if (left !== null && calls.some(({ microUsd }) => microUsd === null))
      await report.warn({
        code: "budget_uncertain",
        message:
          "The cost of an interrupted call is unknown, so the run may have spent more than counts against its limit.",
      });

    const callId = await report.callStarted({ role: request.role, model: settings.model });
    // Reports made while the call runs are advisory: a fenced attempt learns of it from the one that follows the call.
    const inPassing = (reported: Promise<void>) => void reported.catch(() => {});
    let sessionId: string | null = null;
    const contextFor = (stop: AbortSignal): CallContext => ({
      signal: stop,
      emit(event) {
        if (event.type === "session") inPassing(report.progress({ sessionId: (sessionId = event.sessionId) }));
        else if (event.type === "usage")
          inPassing(report.callUpdated(callId, { usage: event.usage, model: event.model ?? settings.model }));
        else report.log(event);
      },
      spawn: (program) =>
        bench.processes.record({
          ...program,
          cwd: workspace.path,
          folder: bench.nextFolder(request.role),
          marker: bench.marker,
          signal: stop,
          onStart: (pid) => bench.onStart?.(pid),
        }),
    });
    const full: CallRequest<unknown> = {
      ...request,
      options,
      env,
      turn: calls.filter(({ role }) => role === request.role).length,
      cwd: workspace.path,
      model: settings.model,
      effort: settings.effort,
      maxTurns: settings.maxTurns,
      maxCostUsd: left === null ? null : toUsd(left),
    };

    // Kept outside the effect, so that a result that arrives together with an abort is still counted.
    let result: CallResult | undefined;
    const exit = await Effect.runPromiseExit(
      promised(async (stop) => (result = await provider.call(full, contextFor(stop)))).pipe(
        Effect.timeoutOption(settings.agentTimeoutMinutes * 60_000),
      ),
      { signal },
    );
    if (result === undefined) {
      await report.callUpdated(callId, { status: "interrupted" });
      if (Exit.isFailure(exit)) throw Cause.squash(exit.cause);
      throw halt(
        "agent_timeout",
        `The ${request.role} did not finish within ${settings.agentTimeoutMinutes} minutes. Its work so far is kept.`,
        "Check in the log that the agent is getting somewhere",
      );
    }

    const { costUsd, failure, model } = result;
    const microUsd = costUsd !== undefined && Number.isFinite(costUsd) && costUsd >= 0 ? toMicroUsd(costUsd) : null;
    const usage = usageSchema.safeParse(result.usage).data;
    calls.push({ role: request.role, microUsd });
    const status = failure ? "failed" : "completed";
    await report.callUpdated(callId, { status, microUsd, ...(usage && { usage }), ...(model && { model }) });
    if (failure?.kind === "session_lost" && request.sessionId !== null) return take({ ...request, sessionId: null });
    if (failure) throw haltFor(failure);
    return { ...result, sessionId };
  }

  return { capabilities: provider.capabilities, take };
}
