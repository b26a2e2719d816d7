import { DEFAULT_MAX_VISITS, END, type Loop, START, type Step } from "../loops/loop.ts";
import { count } from "../text/clip.ts";
import type { Attempt } from "./attempt.ts";
import type { Problem } from "./problem.ts";

export type Next =
  | { kind: "busy" }
  | { kind: "ready"; steps: Step[] }
  | { kind: "wait"; problem: Problem }
  | { kind: "end"; status: "succeeded"; problem: null }
  | { kind: "end"; status: "failed" | "cancelled"; problem: Problem };

export type Trace = Pick<Attempt, "stepId" | "result" | "resolution">;

const fail = (problem: Problem): Next => ({ kind: "end", status: "failed", problem });
const broken = (message: string) =>
  fail({ code: "invalid_loop", message, remedy: "Correct the loop and launch again" });
const ready = (step: Step | undefined): Next =>
  step ? { kind: "ready", steps: [step] } : broken("The loop names a step that it does not have.");
const finished = (attempt: Trace) => attempt.result?.kind === "outcome";

/** Visits that reached an outcome since the limits were last renewed. Waits and retries use none up. */
function visitsOf(stepId: string, trail: readonly Trace[]) {
  const renewed = trail.findLastIndex((attempt) => attempt.resolution?.renews);
  return trail.slice(renewed + 1).filter((attempt) => attempt.stepId === stepId && finished(attempt)).length;
}

function follow(loop: Loop, start: Step | undefined, trail: readonly Trace[]): Next {
  const stepNamed = (id: string | undefined) => loop.steps.find((step) => step.id === id);
  const last = trail.at(-1);
  if (!last?.result) return ready(start);
  const { result, resolution } = last;
  if (result.kind !== "outcome") {
    if (resolution) return ready(stepNamed(last.stepId));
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
  if (visitsOf(target.id, trail) < limit) return ready(target);
  return fail({ ...problem, message: `Stopped after ${count(limit, `${target.id} attempt`)}. ${problem.message}` });
}

/** What a run does next, from its frozen graph and its attempts so far, and nothing else. */
export function decide(run: { loop: Loop; cancelRequested: boolean; attempts: readonly Trace[] }): Next {
  const { loop, attempts } = run;
  if (attempts.some((attempt) => attempt.result === null)) return { kind: "busy" };

  const start = loop.steps.find((step) => step.kind === START);
  const isStart = (attempt: Trace) => attempt.stepId === start?.id;
  const isFinal = (attempt: Trace) => attempt.stepId === loop.finally;
  const work = attempts.filter((attempt) => !isFinal(attempt));
  const tornDown = attempts.findLastIndex(isFinal) > attempts.findLastIndex(isStart);

  // Setting up again after a tear-down is a detour: once it has succeeded, the run goes on from where it was.
  const begun = work.findIndex((attempt) => isStart(attempt) && finished(attempt));
  const trail = work.filter(
    (attempt, index) =>
      begun < 0 || index <= begun || !isStart(attempt) || (index === work.length - 1 && !finished(attempt)),
  );

  const next: Next = run.cancelRequested
    ? {
        kind: "end",
        status: "cancelled",
        problem: { code: "cancelled", message: "The run was cancelled.", remedy: "" },
      }
    : follow(loop, start, trail);
  if (next.kind === "ready" && tornDown) return ready(start);
  if (next.kind === "end" && loop.finally !== undefined && work.length > 0 && !tornDown)
    return ready(loop.steps.find((step) => step.id === loop.finally));
  return next;
}
