import { type Attempt, latestSnapshot } from "../runs/attempt.ts";
import { workspaceRefOf } from "../runs/executor.ts";
import type { Frozen } from "../runs/frozen.ts";
import type { Run } from "../runs/run.ts";
import { attemptMarker } from "../steps/context.ts";

/** What a worker needs in order to clear away a worktree that the run will not go on in. */
export const leftoverOf = (run: Run, frozen: Frozen, attempts: readonly Attempt[]) => ({
  ref: workspaceRefOf(run, frozen),
  createdAt: run.createdAt,
  /** What the coordinator has of it. */
  tree: latestSnapshot(attempts)?.tree ?? null,
  /** Of what may still be running. The run's own marker would also reach another worker on the same machine. */
  markers: attempts.filter(({ result }) => result?.kind === "wait").map((attempt) => attemptMarker(run, attempt)),
});

export type Leftover = ReturnType<typeof leftoverOf>;
