import { addUsage } from "../pricing/call.ts";
import { formatUsd, knownMicroUsd, toUsd } from "../pricing/cost.ts";
import { haltForFailure } from "../recovery/provider-failure.ts";
import { interruption, triesOf } from "../runs/attempt.ts";
import { waitFor } from "../runs/problem.ts";
import type { Answer, Turn } from "../runs/turn.ts";
import { providerOf, startCall } from "./call.ts";
import type { StepContext } from "./context.ts";

type TurnRequest = Omit<Turn["request"], "turn" | "sessionUsage"> & Pick<Turn, "input"> & { prompt: string };

/** Takes an attempt's turns with the run's provider, each within the budget and in the ledger, and none twice. */
export function turnTaker(context: StepContext) {
  const { job, report, signal, clock } = context;
  const { run, frozen } = job;
  const { provider } = providerOf(context);
  const calls = job.calls.map(({ role, microUsd, sessionId, usage }) => ({ role, microUsd, sessionId, usage }));
  let kept = job.turns;

  const overBudget = () =>
    waitFor(
      "budget",
      `The run has spent ${formatUsd(toUsd(knownMicroUsd(calls)))} of its limit of ${formatUsd(toUsd(run.maxMicroUsd ?? 0))}.`,
    );

  async function take({ input, prompt, ...asked }: TurnRequest): Promise<Answer> {
    const earlier = kept.findLast((turn) => turn.input === input)?.answer;
    kept = kept.filter((turn) => turn.input !== input);
    if (earlier?.sessionId) await report.progress({ sessionId: earlier.sessionId });
    if (earlier) return earlier;

    const left = run.maxMicroUsd === null ? null : run.maxMicroUsd - knownMicroUsd(calls);
    if (left !== null && left <= 0) throw overBudget();
    if (job.missingVariables.length > 0) throw waitFor("interrupted", interruption.problem.message);
    signal.throwIfAborted();
    if (left !== null && calls.some(({ microUsd }) => microUsd === null))
      await report.warn({
        code: "budget_uncertain",
        message:
          "The cost of an interrupted call is unknown, so the run may have spent more than counts against its limit.",
      });

    const inSession = calls
      .filter(({ sessionId }) => sessionId === asked.sessionId)
      .flatMap(({ usage }) => usage ?? []);
    const sessionUsage = asked.sessionId === null ? null : addUsage(inSession);
    const request = { ...asked, sessionUsage, turn: calls.filter(({ role }) => role === asked.role).length };
    const callId = await report.callStarted({ model: frozen.settings.model, input, request });
    const { answer, microUsd, usage } = await startCall(
      context,
      { callId, request },
      prompt,
      left === null ? null : toUsd(left),
    );
    calls.push({ role: asked.role, microUsd, sessionId: answer.sessionId, usage: usage ?? null });
    return answer;
  }

  const haltFor = (failure: NonNullable<Answer["failure"]>) =>
    failure.kind === "budget"
      ? overBudget()
      : haltForFailure(failure, provider.name, triesOf(job.history, job.step.id), clock.now());

  return { capabilities: provider.capabilities, take, haltFor };
}
