import type { RailyardEvent } from "railyard/plugin";

export const topics = [
  "run.succeeded",
  "run.failed",
  "run.cancelled",
  "run.waiting",
  "delivery.on_review",
  "delivery.no_changes",
  "delivery.pr_draft",
  "delivery.pr_ready",
  "delivery.pr_failed",
  "delivery.pr_closed",
  "delivery.merged",
  "delivery.completed",
  "delivery.discarded",
  "budget.reached",
] as const;

function nameOf({ type, data }: RailyardEvent) {
  // A part of a run, or a run that only verifies a merge, is no news of its own.
  if (type === "run.updated") return !data.parentId && data.purpose === "work" && `run.${String(data.status)}`;
  if (type === "delivery.updated") return data.from !== undefined && `delivery.${String(data.decision)}`;
  return type;
}

export const topicOf = (event: RailyardEvent) => topics.find((topic) => topic === nameOf(event));
