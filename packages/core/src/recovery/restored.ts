import { moveRun } from "../runs/transitions.ts";
import type { Transaction } from "../storage/store.ts";

const problem = {
  code: "interrupted",
  message: "The database was restored from a backup, and this run may have got further since, or even been delivered.",
  remedy: "Cancel it if its work is in your base already. Otherwise look at its worktree",
};

/**
 * What was under way when a backup was made may have finished since, so none of it goes on unasked. An attempt stays open,
 * so that a resume reads its call rather than paying for it again. Gives those runs.
 */
export function holdRestoredRuns(tx: Transaction, now: string) {
  const underWay = tx.runs.unfinished().filter(({ status, resumeAt }) => status !== "waiting" || resumeAt !== null);
  for (const run of underWay) moveRun(tx, { ...run, status: "waiting", problem, resumeAt: null }, now);
  return underWay.map(({ id }) => id);
}
