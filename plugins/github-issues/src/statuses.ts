import type { Issue, IssueStatus, Transition } from "railyard/plugin";
import { call, type Context, pathOf, relabel } from "./client.ts";
import type { Config } from "./config.ts";

const STATUSES = ["todo", "in_progress", "on_review", "done", "cancelled"] as const;

export const same = (one: string, other: string) => one.toLowerCase() === other.toLowerCase();

export const namesIn = ({ inProgressLabel, onReviewLabel }: Config) => ({
  todo: "Open",
  in_progress: inProgressLabel,
  on_review: onReviewLabel,
  done: "Closed",
  cancelled: "Closed as not planned",
});

/** An issue is open or closed. What lies between is a label. */
export function statusOf(
  config: Config,
  state: string,
  reason: string | null | undefined,
  labels: string[],
): IssueStatus {
  if (state === "closed") return reason === "not_planned" || reason === "duplicate" ? "cancelled" : "done";
  if (labels.some((label) => same(label, config.onReviewLabel))) return "on_review";
  return labels.some((label) => same(label, config.inProgressLabel)) ? "in_progress" : "todo";
}

export const transitions = (config: Config): Transition[] =>
  STATUSES.map((status) => ({ id: status, status, statusName: namesIn(config)[status] }));

const isClosed = (status: IssueStatus) => status === "done" || status === "cancelled";

export async function move(issue: Issue, { status }: Transition, context: Context) {
  const names = namesIn(context.config);
  const labelled = ["in_progress", "on_review"] as const;
  const labelsFor = (isNow: boolean) => labelled.flatMap((one) => ((one === status) === isNow ? names[one] : []));
  // The labels first: once the state is right, a second try would find nothing to do.
  await relabel(issue, labelsFor(true), issue.status === "todo" ? [] : labelsFor(false), context);
  // A reason is ignored unless the state changes, so from one closed state to the other it is reopened first.
  if (isClosed(issue.status)) await call(context, pathOf(issue), "PATCH", { state: "open" });
  if (isClosed(status))
    await call(context, pathOf(issue), "PATCH", {
      state: "closed",
      state_reason: status === "done" ? "completed" : "not_planned",
    });
}
