import type { Attempt, StepResult } from "../runs/attempt.ts";
import { listSome } from "../text/clip.ts";
import { matcherFor } from "../text/glob.ts";
import { currentCode } from "./code.ts";
import type { StepContext } from "./context.ts";

/** The paths outside the write scope that a person has let the run change. */
export const allowedOutside = (history: readonly Attempt[]) =>
  history.flatMap(({ result, resolution }) => [
    ...(result?.facts?.allowedOutside ?? []),
    ...((resolution?.approved && result?.facts?.outsideScope) || []),
  ]);

/** Gives a wait for a person if the work has changed a file outside its write scope. */
export async function waitOutsideScope(context: StepContext): Promise<StepResult | undefined> {
  const { job, report } = context;
  const { writeScope } = job.frozen.settings;
  if (writeScope.length === 0 || job.frozen.proves !== null) return undefined;
  const isInside = matcherFor(writeScope);
  const { changes } = await currentCode(context);
  const outside = changes.map(({ path }) => path).filter((path) => !isInside(path));
  const allowed = new Set(allowedOutside(job.history));
  const outsideScope = outside.filter((path) => !allowed.has(path));
  if (outsideScope.length > 0) {
    const message = `The work changes ${listSome(outsideScope, 20)}, outside its write scope (${writeScope.join(", ")}).`;
    const remedy = "undo that in the worktree and resume";
    return { kind: "wait", problem: { code: "approval", message, remedy }, facts: { outsideScope } };
  }
  const message = `A person let the work change ${listSome(outside)}, outside its write scope.`;
  await report.rewarn(["outside_scope"], outside.length > 0 ? [{ code: "outside_scope", message }] : []);
  return undefined;
}
