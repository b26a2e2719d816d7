import { z } from "zod";
import type { SpecSummary } from "../specs/spec.ts";
import type { Reader } from "../storage/store.ts";

export const progressSchema = z.object({
  /** `delivered`: only reviews remain. */
  status: z.enum(["unplanned", "todo", "in_progress", "delivered", "done"]),
  total: z.int(),
  done: z.int(),
  onReview: z.int(),
  inProgress: z.int(),
  failed: z.int(),
  todo: z.int(),
});
type Progress = z.infer<typeof progressSchema>;

export const NO_PROGRESS: Progress = {
  status: "unplanned",
  total: 0,
  done: 0,
  onReview: 0,
  inProgress: 0,
  failed: 0,
  todo: 0,
};

/** Of the specs that have the label now. A cancelled one does not count, and a split one counts as its children. */
export function progressOf(reader: Reader, projectId: string, label: string): Progress {
  const specs = reader.specs
    .search(projectId, { label, offset: 0, limit: Number.MAX_SAFE_INTEGER })
    .specs.filter(({ status, childIds }) => status !== "cancelled" && childIds.length === 0);
  const inStatus = (wanted: SpecSummary["status"]) => specs.filter(({ status }) => status === wanted);
  const total = specs.length;
  const done = inStatus("done").length;
  const onReview = inStatus("on_review").length;
  const inProgress = inStatus("in_progress").length;
  const failed = inStatus("todo").filter(
    ({ ownerRunId }) => reader.runs.get(ownerRunId ?? "")?.status === "failed",
  ).length;
  const todo = total - done - onReview - inProgress - failed;
  const begun = todo === total ? "todo" : "in_progress";
  const status = done === total ? "done" : done + onReview === total ? "delivered" : begun;
  return { status, total, done, onReview, inProgress, failed, todo };
}
