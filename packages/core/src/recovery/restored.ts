import { interruption } from "../runs/attempt.ts";
import { closeAttempt } from "../runs/coordinator.ts";
import { moveRun } from "../runs/transitions.ts";
import type { Transaction } from "../storage/store.ts";

const problem = {
  code: "interrupted",
  message: "The database was restored from a backup, so the worktree may be further on than this record.",
  remedy: "Look at the worktree",
};

/** What was under way when a backup was made may have finished since, so none of it goes on unasked. Gives those runs. */
export function holdRestoredRuns(tx: Transaction, now: string) {
  const underWay = tx.runs.unfinished().filter(({ status, resumeAt }) => status !== "waiting" || resumeAt !== null);
  for (const run of underWay) {
    for (const { id, result } of tx.attempts.of(run.id)) if (!result) closeAttempt(tx, id, interruption, now);
    moveRun(tx, { ...run, status: "waiting", problem, resumeAt: null }, now);
  }
  return underWay.map(({ id }) => id);
}
