import { END, isSuccessEnd, type Loop, START, type Step, stepIn } from "../loops/loop.ts";
import { isInterruption, MAX_INTERRUPTIONS } from "../recovery/patience.ts";
import { stepsToRedo, triesOf } from "./attempt.ts";
import { guardAgainst, isOutOfVisits, isStrongSpent, type Trace } from "./guards.ts";
import type { Problem } from "./problem.ts";
import { OUTPUT_FAILURES } from "./strong.ts";

export type Next =
  | { kind: "busy" }
  | { kind: "ready"; steps: Step[] }
  | { kind: "wait"; problem: Problem }
  | { kind: "end"; status: "succeeded"; problem: null }
  | { kind: "end"; status: "failed" | "cancelled"; problem: Problem };

const fail = (problem: Problem): Next => ({ kind: "end", status: "failed", problem });
const broken = (message: string) =>
  fail({ code: "invalid_loop", message, remedy: "Correct the loop and launch again" });
const ready = (step: Step | undefined): Next =>
  step ? { kind: "ready", steps: [step] } : broken("The loop names a step that it does not have.");
const finished = (attempt: Trace) => attempt.result?.kind === "outcome";

/** Why a run fails at an end that says so. */
function failureAt(end: Step, stepId: string, { problem, summary }: { problem?: Problem; summary: string }): Problem {
  const { message: said } = end.config;
  const cause = problem ?? {
    code: "loop_failed",
    message: `"${stepId}" led to the end "${end.id}": ${summary}`,
    remedy: "Remove the cause",
  };
  return typeof said === "string" && said ? { ...cause, message: `${said}\n\n${cause.message}` } : cause;
}

function follow(loop: Loop, start: Step | undefined, trail: readonly Trace[]): Next {
  const last = trail.at(-1);
  if (!last?.result) return ready(start);
  const { result, resolution } = last;
  const step = stepIn(loop, last.stepId);
  const rescue = (failed: Step | undefined) =>
    failed?.rescue !== undefined && !isStrongSpent(loop, trail) ? ready(stepIn(loop, failed.rescue)) : undefined;

  if (resolution?.from) return ready(stepIn(loop, resolution.from));
  if (result.kind !== "outcome") {
    if (resolution || result.kind === "retry") return ready(step);
    if (result.kind === "wait") return { kind: "wait", problem: result.problem };
    return (OUTPUT_FAILURES.includes(result.problem.code) ? rescue(step) : undefined) ?? fail(result.problem);
  }

  // The failure may have been mended by hand, so it is tested again before anyone is paid to repair it.
  if (resolution?.renews && result.problem) return ready(step);

  const target = stepIn(loop, loop.edges.find((edge) => edge.from === last.stepId && edge.on === result.outcome)?.to);
  if (!target) return broken(`No edge leaves "${last.stepId}" on "${result.outcome}".`);
  if (isSuccessEnd(target)) return { kind: "end", status: "succeeded", problem: null };
  if (target.kind === END) return resolution ? ready(step) : fail(failureAt(target, last.stepId, result));

  const problem = guardAgainst(
    loop,
    target,
    trail,
    result.problem ?? {
      code: "attempts_exhausted",
      message: result.summary,
      remedy: "Read the log to see why the run goes round",
    },
  );
  if (!problem) return ready(target);
  return (isOutOfVisits(target, trail) ? rescue(target) : undefined) ?? fail(problem);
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

/** What a run does next, from its frozen graph and its attempts so far. */
export function decide(run: {
  loop: Loop;
  cancelRequested: boolean;
  attempts: readonly Trace[];
  /** It has left the machine that had it, and so is set up again before anything else. */
  lacksWorktree?: boolean;
}): Next {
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
  const needsSetUp = tornDown || run.lacksWorktree || stepsToRedo(attempts).includes(start?.id ?? "");
  if (next.kind === "ready" && needsSetUp) return ready(start);
  if (next.kind === "end" && loop.finally !== undefined && trail.length > 0 && (!tornDown || tearDownCutShort))
    return ready(loop.steps.find((step) => step.id === loop.finally));
  return next;
}
