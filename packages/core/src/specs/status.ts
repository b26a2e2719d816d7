import { refuse } from "../errors.ts";
import { specNumbers, type Spec } from "./spec.ts";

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

/** A spec that was split is as far as its children are. Cancelled ones do not count. */
export function statusOfParent(children: readonly Pick<Spec, "status">[]): Spec["status"] {
  const live = children.filter(({ status }) => status !== "cancelled");
  const allAre = (...statuses: Spec["status"][]) => live.every(({ status }) => statuses.includes(status));
  if (live.length === 0) return "cancelled";
  if (allAre("draft")) return "draft";
  if (allAre("draft", "todo")) return "todo";
  if (allAre("done")) return "done";
  return allAre("done", "on_review") ? "on_review" : "in_progress";
}

export const refuseParent = ({ id, childIds }: Spec) =>
  childIds.length > 0
    ? refuse("spec_split", `#${id} has been split, and follows its children. Use ${specNumbers(childIds)} instead.`)
    : undefined;

export const refuseUnready = (spec: Spec) =>
  refuseParent(spec) ??
  (spec.status === "draft"
    ? refuse("spec_is_draft", `#${spec.id} is a draft. Finish it, then run \`railyard spec ready ${spec.id}\`.`)
    : undefined);
