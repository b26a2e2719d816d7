import { isClosed, type IssueStatus } from "./issue.ts";
import type { Transition } from "./tracker.ts";

const RANKS = { todo: 0, in_progress: 1, on_review: 2, done: 3, cancelled: 3 };

export type StatusNames = Partial<Record<IssueStatus, string>>;

export const sameName = (one: string, other: string | undefined) => one.toLowerCase() === other?.toLowerCase();

/**
 * A workflow shows only the steps from where an issue is. On the way it is never closed, never comes back to a status,
 * and goes no further from its goal, except to be reopened.
 */
export function nextStep(
  from: IssueStatus,
  goal: IssueStatus,
  names: StatusNames,
  steps: readonly Transition[],
  visited: readonly string[],
): Transition | undefined {
  const direct = steps.find(({ statusName }) => sameName(statusName, names[goal]));
  if (direct) return { ...direct, status: goal };
  // Cancelled work is not walked through review.
  if (goal === "cancelled" && !isClosed(from)) return undefined;
  const distance = (status: IssueStatus) => Math.abs(RANKS[goal] - RANKS[status]);
  const isUnusual = ({ status, statusName }: Transition) => Number(!sameName(statusName, names[status]));
  return steps
    .filter(({ status, statusName }) => !isClosed(status) && !visited.some((name) => sameName(name, statusName)))
    .filter(({ status }) => isClosed(from) || distance(status) <= distance(from))
    .toSorted((a, b) => isUnusual(a) - isUnusual(b) || distance(a.status) - distance(b.status))[0];
}
