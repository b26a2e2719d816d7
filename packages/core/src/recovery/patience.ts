import { type Attempt, type StepResult, triesOf } from "../runs/attempt.ts";
import type { Problem } from "../runs/problem.ts";
import type { Settings } from "../settings/settings.ts";

export const MAX_INTERRUPTIONS = 3;

export const isInterruption = (result: StepResult | null | undefined) =>
  result?.kind === "wait" && result.problem.code === "interrupted" && result.until === undefined;

/** For a run at rest, whose last attempt is open only after a restore. */
export const wasCutShort = (last: Attempt | undefined) => last?.result === null || isInterruption(last?.result);

/** When a run whose last attempt waits goes on by itself. Null if it waits for a person, and the problem then says why. */
export function patienceFor(
  trail: readonly Attempt[],
  problem: Problem,
  { onInterruption }: Pick<Settings, "onInterruption">,
): { resumeAt: string | null; problem: Problem } {
  const last = trail.at(-1);
  if (last?.result?.kind !== "wait") return { resumeAt: null, problem };
  if (!isInterruption(last.result)) return { resumeAt: last.result.until ?? null, problem };

  const because = (why: string) => ({ resumeAt: null, problem: { ...problem, message: `${problem.message} ${why}` } });
  if (onInterruption === "ask") return because("The project asks before interrupted work goes on.");
  const interruptions = triesOf(trail, last.stepId).filter(
    ({ result }) => isInterruption(result) && !result?.facts?.orderly,
  ).length;
  return interruptions >= MAX_INTERRUPTIONS
    ? because(
        `That has happened to "${last.stepId}" ${interruptions} times in a row, so the step itself may be the cause.`,
      )
    : { resumeAt: last.startedAt, problem };
}
