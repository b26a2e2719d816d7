import { DEFAULT_MAX_VISITS, END, type Loop, START, type Step } from "../loops/loop.ts";
import { isInterruption, MAX_INTERRUPTIONS } from "../recovery/patience.ts";
import { isSameFailure } from "../recovery/same-failure.ts";
import { count } from "../text/clip.ts";
import { type Attempt, stepsToRedo, triesOf } from "./attempt.ts";
import type { Problem } from "./problem.ts";

export type Next =
  | { kind: "busy" }
  | { kind: "ready"; steps: Step[] }
  | { kind: "wait"; problem: Problem }
  | { kind: "end"; status: "succeeded"; problem: null }
  | { kind: "end"; status: "failed" | "cancelled"; problem: Problem };

export type Trace = Pick<Attempt, "stepId" | "result" | "resolution"> & Partial<Pick<Attempt, "snapshot">>;

const fail = (problem: Problem): Next => ({ kind: "end", status: "failed", problem });
const broken = (message: string) =>
  fail({ code: "invalid_loop", message, remedy: "Correct the loop and launch again" });
const ready = (step: Step | undefined): Next =>
  step ? { kind: "ready", steps: [step] } : broken("The loop names a step that it does not have.");
const finished = (attempt: Trace) => attempt.result?.kind === "outcome";

/** Visits that reached an outcome since the limits were last renewed. Waits and retries use none up. */
function visitsOf(stepId: string, trail: readonly Trace[]) {
  const renewed = trail.findLastIndex((attempt) => attempt.resolution?.renews);
  return trail.slice(renewed + 1).filter((attempt) => attempt.stepId === stepId && finished(attempt));
}

/** The step has already failed in this very way on these very files, so going round again would only cost money. */
const goesInCircles = (last: Trace, trail: readonly Trace[]) =>
  Boolean(last.snapshot) &&
  visitsOf(last.stepId, trail).some(
    (earlier) =>
      earlier !== last &&
      earlier.snapshot?.tree === last.snapshot?.tree &&
      isSameFailure(earlier.result?.problem, last.result?.problem),
  );

function follow(loop: Loop, start: Step | undefined, trail: readonly Trace[]): Next {
  const stepNamed = (id: string | undefined) => loop.steps.find((step) => step.id === id);
  const last = trail.at(-1);
  if (!last?.result) return ready(start);
  const { result, resolution } = last;
  if (resolution?.from) return ready(stepNamed(resolution.from));
  if (result.kind !== "outcome") {
    if (resolution || result.kind === "retry") return ready(stepNamed(last.stepId));
    return result.kind === "wait" ? { kind: "wait", problem: result.problem } : fail(result.problem);
  }

  // The failure may have been mended by hand, so it is tested again before anyone is paid to repair it.
  if (resolution?.renews && result.problem) return ready(stepNamed(last.stepId));

  const target = stepNamed(loop.edges.find((edge) => edge.from === last.stepId && edge.on === result.outcome)?.to);
  if (!target) return broken(`No edge leaves "${last.stepId}" on "${result.outcome}".`);
  const problem = result.problem ?? {
    code: "attempts_exhausted",
    message: result.summary,
    remedy: "Read the log to see why the run goes round",
  };
  if (target.kind === END) {
    if (target.config.outcome === "success") return { kind: "end", status: "succeeded", problem: null };
    return resolution ? ready(stepNamed(last.stepId)) : fail(problem);
  }
  const limit = target.maxVisits ?? DEFAULT_MAX_VISITS;
  const stop = (why: string) => fail({ ...problem, message: `${why} ${problem.message}` });
  if (visitsOf(target.id, trail).length >= limit) return stop(`Stopped after ${count(limit, `${target.id} attempt`)}.`);
  return goesInCircles(last, trail)
    ? stop(`Stopped because the ${target.id} makes no progress: the same files fail in the same way.`)
    : ready(target);
}

/** The attempts that decide where a run stands. Tear-down is none, and neither is setting up again once that has succeeded. */
export function trailOf<One extends Trace>(loop: Loop, attempts: readonly One[]) {
  const isStart = ({ stepId }: Trace) => loop.steps.some(({ id, kind }) => id === stepId && kind === START);
  const work = attempts.filter(({ stepId }) => stepId !== loop.finally);
  const begun = work.findIndex((attempt) => isStart(attempt) && finished(attempt));
  return work.filter(
    (attempt, index) =>
      begun < 0 || index <= begun || !isStart(attempt) || (index === work.length - 1 && !finished(attempt)),
  );
}

/** The run has failed at checks that all fail on the base too. */
export const isExcusable = ({ status }: { status: string }, { loop }: { loop: Loop }, attempts: readonly Trace[]) =>
  status === "failed" && trailOf(loop, attempts).at(-1)?.result?.facts?.excusable !== undefined;

export function isTornDown(loop: Loop, attempts: readonly Trace[]) {
  const lastOf = (stepId: string | undefined) => attempts.findLastIndex((attempt) => attempt.stepId === stepId);
  return lastOf(loop.finally) > lastOf(loop.steps.find((step) => step.kind === START)?.id);
}

/** What a run does next, from its frozen graph and its attempts so far, and nothing else. */
export function decide(run: { loop: Loop; cancelRequested: boolean; attempts: readonly Trace[] }): Next {
  const { loop, attempts } = run;
  if (attempts.some((attempt) => attempt.result === null)) return { kind: "busy" };

  const start = loop.steps.find((step) => step.kind === START);
  const trail = trailOf(loop, attempts);
  const tornDown = isTornDown(loop, attempts);
  const tearDowns = triesOf(attempts, loop.finally ?? "");
  const tearDownCutShort = isInterruption(tearDowns.at(-1)?.result) && tearDowns.length < MAX_INTERRUPTIONS;

  const next: Next = run.cancelRequested
    ? {
        kind: "end",
        status: "cancelled",
        problem: { code: "cancelled", message: "The run was cancelled.", remedy: "" },
      }
    : follow(loop, start, trail);
  if (next.kind === "ready" && (tornDown || stepsToRedo(attempts).includes(start?.id ?? ""))) return ready(start);
  if (next.kind === "end" && loop.finally !== undefined && trail.length > 0 && (!tornDown || tearDownCutShort))
    return ready(loop.steps.find((step) => step.id === loop.finally));
  return next;
}
