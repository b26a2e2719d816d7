import type { Spec } from "./spec.ts";

/** A run takes the spec over. It never promotes a draft or a cancelled spec, nor demotes a done one. */
export const claimedBy = (spec: Spec, runId: string): Spec => ({
  ...spec,
  ownerRunId: runId,
  status: spec.status === "todo" || spec.status === "on_review" ? "in_progress" : spec.status,
});

/** The spec after a run's end. A run that a later one has replaced changes nothing. */
export function afterRun(spec: Spec, runId: string, succeeded: boolean): Spec {
  if (spec.ownerRunId !== runId) return spec;
  if (spec.status === "done") return { ...spec, needsReview: !succeeded };
  if (spec.status !== "todo" && spec.status !== "in_progress") return spec;
  return { ...spec, status: succeeded ? "on_review" : "todo" };
}
