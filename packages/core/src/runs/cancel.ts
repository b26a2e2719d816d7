import * as Effect from "effect/Effect";
import { changes } from "../events/changes.ts";
import type { NewEvent } from "../events/event.ts";
import { promised, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { Store } from "../storage/store.ts";
import { isTakenOver } from "../terminals/hold.ts";
import { withParts } from "./family.ts";
import { hasEnded, type Run } from "./run.ts";
import { moveRun } from "./transitions.ts";

/** Yields at once, after each commit that concerns the run, its parts or its deliveries, and when a sibling waits. */
export function runChanges(store: Store, runId: string, signal: AbortSignal) {
  const concerned = new Set([runId, ...store.read.runs.parts(runId).map(({ id }) => id)]);
  const deliveryOf = (id: string | null) => store.read.runs.get(id ?? "")?.deliveryId;
  function concerns({ type, runId: about, data }: NewEvent) {
    if (about !== null && data.parentId === runId) concerned.add(about);
    if (type === "run.updated" && data.status === "waiting" && deliveryOf(about) === deliveryOf(runId)) return true;
    if (type !== "delivery.updated") return concerned.has(about ?? "");
    const run = store.read.runs.get(runId);
    return run?.shares.length !== 0 || data.deliveryId === run.deliveryId;
  }
  return changes((notify) => store.onEvents((events) => events.filter(concerns).length > 0 && notify()), signal);
}

export const untilRun = (store: Store, runId: string, reached: (run: Run) => boolean) =>
  promised(async (signal) => {
    for await (const _ of runChanges(store, runId, signal)) {
      const run = store.read.runs.get(runId);
      if (run && reached(run)) return run;
    }
    throw signal.reason;
  });

/** Resolves when the runs have ended, with their processes gone and their work snapshotted. One that a person has taken over is left to them. */
export const cancelRuns = Effect.fnUntraced(function* (
  { store, scheduler, clock }: Pick<Ports, "store" | "scheduler" | "clock">,
  named: readonly string[],
) {
  const isHeld = (run: Run | undefined) => run !== undefined && withParts(store.read, run).some(isTakenOver);
  const runIds = named.filter((id) => !isHeld(store.read.runs.get(id)));
  const cancel = Effect.gen(function* () {
    const newly = yield* transact(store, (tx) =>
      [
        ...new Set(
          runIds.flatMap((id) => tx.runs.get(id) ?? []).flatMap((run) => withParts(tx, run).map(({ id }) => id)),
        ),
      ].filter((runId) => {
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
