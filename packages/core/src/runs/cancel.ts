import * as Effect from "effect/Effect";
import { changes } from "../events/changes.ts";
import { promised, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { Store } from "../storage/store.ts";
import { hasEnded, type Run } from "./run.ts";
import { moveRun } from "./transitions.ts";

/** Yields at once, and after each commit that concerns the run or a delivery. */
export const runChanges = (store: Store, runId: string, signal: AbortSignal) =>
  changes(
    (notify) =>
      store.onEvents(
        (events) => events.some((one) => one.runId === runId || one.type === "delivery.updated") && notify(),
      ),
    signal,
  );

export const untilRun = (store: Store, runId: string, reached: (run: Run) => boolean) =>
  promised(async (signal) => {
    for await (const _ of runChanges(store, runId, signal)) {
      const run = store.read.runs.get(runId);
      if (run && reached(run)) return run;
    }
    throw signal.reason;
  });

/** Resolves when the runs have ended, with their processes gone and their work snapshotted. */
export const cancelRuns = Effect.fnUntraced(function* (
  { store, scheduler, clock }: Pick<Ports, "store" | "scheduler" | "clock">,
  runIds: readonly string[],
) {
  const cancel = Effect.gen(function* () {
    const newly = yield* transact(store, (tx) =>
      runIds.filter((runId) => {
        const run = tx.runs.get(runId);
        if (!run || hasEnded(run) || run.cancelRequested) return false;
        if (run.status === "waiting")
          moveRun(tx, { ...run, cancelRequested: true, status: "queued", problem: null }, clock.now());
        else tx.runs.put({ ...run, cancelRequested: true });
        return true;
      }),
    );
    yield* promised(() => Promise.all(newly.map((runId) => scheduler.cancel(runId))));
  });
  // A caller who goes away must not leave a cancel recorded and undelivered.
  yield* Effect.uninterruptible(cancel);

  for (const runId of runIds) yield* untilRun(store, runId, hasEnded);
});
