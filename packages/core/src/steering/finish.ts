import { Halt, isHalt } from "../runs/problem.ts";
import { outcome } from "../steps/context.ts";

const FINISHING = "finish_requested";

/** Ends a call. Where no step is there to catch it, as in a take-over, the step is tried again and then ends at once. */
export const finishing = () =>
  new Halt({ code: FINISHING, message: "A person asked to finish the step.", remedy: "" }, { kind: "retry" });

/** Undefined if a person has ended the turn. */
export const unlessFinished = <Value>(turn: Promise<Value>) =>
  turn.catch((error: unknown) => {
    if (isHalt(error) && error.problem.code === FINISHING) return undefined;
    throw error;
  });

export const finishedEarly = () => outcome("done", "A person finished the step. The work is kept as it stood.");
