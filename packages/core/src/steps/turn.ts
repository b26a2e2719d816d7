import { haltForFailure } from "../recovery/provider-failure.ts";
import { interruption, triesOf } from "../runs/attempt.ts";
import { Halt, waitFor } from "../runs/problem.ts";
import type { Answer, Turn } from "../runs/turn.ts";
import { overBudget, providerOf, startCall } from "./call.ts";
import type { StepContext } from "./context.ts";

type TurnRequest = Omit<Turn["request"], "turn" | "sessionUsage"> & Pick<Turn, "input"> & { prompt: string };

/** Takes an attempt's turns with its agent, each within the budgets and in the ledger, and none twice. */
export function turnTaker(context: StepContext) {
  const { job, report, signal, clock } = context;
  const { provider } = providerOf(context);
  let kept = job.turns;

  async function take({ input, prompt, ...request }: TurnRequest): Promise<Answer> {
    const earlier = kept.findLast((turn) => turn.input === input && turn.agent.provider === provider.id)?.answer;
    kept = kept.filter((turn) => turn.input !== input);
    if (earlier?.sessionId) await report.progress({ sessionId: earlier.sessionId });
    if (earlier) return earlier;

    if (job.missingVariables.length > 0) throw waitFor("interrupted", interruption.problem.message);
    signal.throwIfAborted();
    const admission = await report.callStarted({ input, request });
    if ("ending" in admission) throw new Halt(admission.problem, admission.ending);
    return startCall(context, admission, prompt);
  }

  const haltFor = async (failure: NonNullable<Answer["failure"]>) =>
    failure.kind === "budget"
      ? overBudget(await report.overrun())
      : haltForFailure(failure, provider.name, triesOf(job.history, job.step.id), clock.now());

  return { capabilities: provider.capabilities, take, haltFor };
}
