import { DEFAULT_MAX_VISITS, isStrong, type Loop, type Step, stepIn } from "../loops/loop.ts";
import { isSameFailure } from "../recovery/same-failure.ts";
import { count } from "../text/clip.ts";
import type { Attempt } from "./attempt.ts";
import type { Problem } from "./problem.ts";

export type Trace = Pick<Attempt, "stepId" | "result" | "resolution"> & Partial<Pick<Attempt, "snapshot">>;

const IDLE_VERDICTS = 3;
/** The checks were not run, so nothing is known that a strong model could repair. */
const UNPROVABLE = ["nested_repository", "dirty_submodule", "machine_link"];

/** The attempts that reached an outcome since the limits were last renewed. Waits and retries use no limit up. */
export const sinceRenewal = <One extends Trace>(trail: readonly One[]) =>
  trail.slice(trail.findLastIndex((attempt) => attempt.resolution?.renews) + 1);

const visitsIn = (trail: readonly Trace[]) => sinceRenewal(trail).filter(({ result }) => result?.kind === "outcome");

/** How many steps a user's loop may finish in all. */
export const visitLimit = ({ limits, steps }: Loop) =>
  limits ? (limits.maxIterations + 1) * (steps.length + 2) + 16 : Infinity;

export const isStrongSpent = (loop: Loop, trail: readonly Trace[]) =>
  visitsIn(trail).some(({ stepId }) => isStrong(stepIn(loop, stepId)));

export const isOutOfVisits = (target: Step, trail: readonly Trace[]) =>
  visitsIn(trail).filter(({ stepId }) => stepId === target.id).length >= (target.maxVisits ?? DEFAULT_MAX_VISITS);

function iterationGuard(loop: Loop, visits: readonly Trace[]): Problem | undefined {
  const remedy = "Read the log to see why the run goes round";
  const verdicts = visits.filter(({ result }) => result?.facts?.verdict);
  const last = visits.at(-1);
  const why = last?.result?.kind === "outcome" ? last.result.summary : "";
  if (last?.result?.facts?.verdict === "continue") {
    const recent = verdicts.slice(-IDLE_VERDICTS);
    const isIdle = ({ result, snapshot }: Trace) =>
      result?.facts?.verdict === "continue" && snapshot && snapshot.tree === last.snapshot?.tree;
    if (recent.length === IDLE_VERDICTS && recent.every(isIdle))
      return {
        code: "no_progress",
        message: `The files were the same at ${IDLE_VERDICTS} verdicts in a row. The last: ${why}`,
        remedy,
      };
    if (verdicts.length >= (loop.limits?.maxIterations ?? Infinity))
      return {
        code: "max_iterations",
        message: `Stopped after ${count(verdicts.length, "iteration")}. The last verdict: ${why}`,
        remedy,
      };
  }
  return visits.length >= visitLimit(loop)
    ? { code: "max_iterations", message: `Stopped after ${visits.length} steps, which is this loop's limit.`, remedy }
    : undefined;
}

/** Why a run must not go on to this step. `problem` is that of the outcome that leads there. */
export function guardAgainst(loop: Loop, target: Step, trail: readonly Trace[], problem: Problem): Problem | undefined {
  const visits = visitsIn(trail);
  const last = trail.at(-1);
  const stop = (why: string) => ({ ...problem, message: `${why} ${problem.message}` });

  const isFinal = isStrong(target) || (isStrong(stepIn(loop, last?.stepId)) && last?.result?.problem !== undefined);
  if (isFinal && isStrongSpent(loop, trail)) return stop("The strong model has had its one attempt.");
  if (isStrong(target) && UNPROVABLE.includes(problem.code)) return problem;
  if (isOutOfVisits(target, trail))
    return stop(`Stopped after ${count(target.maxVisits ?? DEFAULT_MAX_VISITS, `${target.id} attempt`)}.`);

  // The step has already failed in this very way on these very files, so going round again would only cost money.
  const isRepeat = (earlier: Trace) =>
    earlier !== last &&
    earlier.stepId === last?.stepId &&
    earlier.snapshot?.tree === last.snapshot?.tree &&
    isSameFailure(earlier.result?.problem, last.result?.problem);
  if (last?.snapshot && "role" in target.config && !isStrong(target) && visits.some(isRepeat))
    return stop(`Stopped because the ${target.id} makes no progress: the same files fail in the same way.`);
  return iterationGuard(loop, visits);
}
