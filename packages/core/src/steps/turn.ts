import { haltForFailure } from "../recovery/provider-failure.ts";
import { interruption, triesOf } from "../runs/attempt.ts";
import { Halt, waitFor } from "../runs/problem.ts";
import type { Answer, Turn } from "../runs/turn.ts";
import { finishing } from "../steering/finish.ts";
import { furtherTurnSection, messagesSection } from "../steering/wording.ts";
import { digest } from "../text/digest.ts";
import { overBudget, providerOf, startCall } from "./call.ts";
import type { StepContext } from "./context.ts";

type TurnRequest = Omit<Turn["request"], "turn" | "sessionUsage" | "messages"> &
  Pick<Turn, "input"> & { prompt: string };

const followedBy = (prompt: string, more: string) => (more ? `${prompt}\n${more}\n` : prompt);

/** Takes an attempt's turns with its agent, each within the budgets and in the ledger, and none twice. */
export function turnTaker(context: StepContext) {
  const { job, report, signal, clock } = context;
  const { provider } = providerOf(context);
  let kept = job.turns;

  /** Messages are no part of `input`: one that comes after a turn has been paid for must not make it look like another. */
  async function takeOne({ input, prompt, ...request }: TurnRequest): Promise<Answer> {
    const earlier = kept.findLast((turn) => turn.input === input && turn.agent.provider === provider.id)?.answer;
    kept = kept.filter((turn) => turn.input !== input);
    if (earlier?.sessionId) await report.progress({ sessionId: earlier.sessionId });
    if (earlier) return earlier;

    const { messages, finish } = await report.steering();
    if (finish) throw finishing();
    if (job.missingVariables.length > 0) throw waitFor("interrupted", interruption.problem.message);
    signal.throwIfAborted();
    const admission = await report.callStarted({
      input,
      request: { ...request, messages: messages.map(({ id }) => id) },
    });
    if ("ending" in admission) throw new Halt(admission.problem, admission.ending);
    return startCall(context, admission, followedBy(prompt, messagesSection(messages, request.access)));
  }

  /** A turn, and a further one for as long as the last has missed a message. */
  async function take(request: TurnRequest): Promise<Answer> {
    for (let answer = await takeOne(request); ;) {
      const { messages, finish } = await report.steering();
      if (finish) throw finishing();
      const { heard } = answer;
      const input = digest([request.input, heard]);
      // Where answers were kept from after this one, the exchange goes the way that it went then.
      const at = job.turns.findIndex((turn) => turn.answer === answer);
      const later = at < 0 ? [] : job.turns.slice(at + 1).filter((turn) => turn.answer && !turn.answer.failure);
      const goesOn =
        later.length > 0 ? later.some((turn) => turn.input === input) : messages.some(({ id }) => !heard.includes(id));
      if (answer.failure || !goesOn) return answer;
      const sessionId = provider.capabilities.resume ? answer.sessionId : null;
      const prompt = followedBy(request.prompt, furtherTurnSection({ ...answer, sessionId }));
      answer = await takeOne({ ...request, input, sessionId, prompt });
    }
  }

  const haltFor = async (failure: NonNullable<Answer["failure"]>) =>
    failure.kind === "budget"
      ? overBudget(await report.overrun())
      : haltForFailure(failure, provider.name, triesOf(job.history, job.step.id), clock.now());

  return { capabilities: provider.capabilities, take, haltFor };
}
