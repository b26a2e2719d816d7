import * as Effect from "effect/Effect";
import { deliveryContext } from "../delivery/context.ts";
import type { Delivery } from "../delivery/delivery.ts";
import type { Desk } from "../delivery/desk.ts";
import { findDelivery } from "../delivery/record.ts";
import { viewDelivery } from "../delivery/view.ts";
import { deliveriesOf } from "../joint/shares.ts";
import { siblingsOf } from "../joint/siblings.ts";
import { type Handlers, promised, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { hasEnded, type Run } from "../runs/run.ts";
import { isTakenOver } from "../terminals/hold.ts";
import { askAbout, ifAway } from "../workers/reach.ts";
import type { cleanupOperations } from "./operations.ts";
import { restore } from "./restore.ts";
import { isFinished, releaseWorktrees } from "./tidy.ts";

export const cleanupUseCases = (ports: Ports, desk: Desk): Handlers<typeof cleanupOperations> => {
  const { store, disk } = ports;

  function stateOf(run: Run) {
    if (!hasEnded(run) || isTakenOver(run) || ports.terminals.isOpenIn(run.id)) return "in_use" as const;
    return isFinished(store.read, run) ? ("unsaved" as const) : ("undecided" as const);
  }

  const measure = Effect.gen(function* () {
    const worktrees = [];
    for (const run of store.read.runs.withWorktree()) {
      const { id: runId, projectId, deliveryId, title } = run;
      const path = run.worktree ?? "";
      const rootId = store.read.deliveries.get(deliveryId)?.rootId ?? deliveryId;
      const warnings = store.read.deliveries.lineage(rootId).flatMap((delivery) => delivery.warnings);
      const note = warnings.findLast(({ message }) => message.startsWith(path))?.message ?? null;
      const bytes = yield* promised(async (signal) => {
        if (run.worker === null) return disk.sizeOf(path, signal);
        const isThere = ports.fleet.presenceOf(run.worker) === "online";
        return isThere ? askAbout(ports, run)("size", {}, signal).catch(ifAway(() => 0)) : 0;
      });
      worktrees.push({
        projectId,
        runId,
        deliveryId,
        title,
        path,
        worker: run.worker,
        bytes,
        state: stateOf(run),
        note,
      });
    }
    return { freeBytes: disk.freeBytes(), worktrees };
  });

  return {
    getDiskUse: () => measure,

    cleanUp: Effect.fnUntraced(function* ({ undecided, force }) {
      const before = yield* measure;
      for (const run of store.read.runs.withWorktree()) {
        const idle = run.status === "succeeded" && deliveriesOf(store.read, run).every(({ lease }) => !lease);
        if (!isFinished(store.read, run) && !(undecided && idle)) continue;
        const context = yield* deliveryContext(ports, run.deliveryId);
        // Tidying then deletes the branches that only these worktrees were holding.
        const release = releaseWorktrees(context, [run], force).pipe(
          Effect.andThen(context.change((delivery) => ({ ...delivery, untidy: true }))),
        );
        yield* desk.whileNotTidying(run.repositoryId, release);
      }
      const left = store.read.runs.withWorktree().map(({ id }) => id);
      const gone = before.worktrees.filter(({ runId }) => !left.includes(runId));
      return {
        ...(yield* measure),
        reclaimed: gone.length,
        reclaimedBytes: gone.reduce((sum, { bytes }) => sum + bytes, 0),
      };
    }),

    restoreDelivery: Effect.fnUntraced(function* (address) {
      const found = yield* rule(() => findDelivery(store.read, address));
      const bringBack = ({ id, repositoryId }: Delivery) =>
        desk.whileNotTidying(repositoryId, Effect.flatMap(deliveryContext(ports, id), restore));
      const { branches, delivery } = yield* bringBack(found);
      for (const sibling of siblingsOf(store.read, found).filter(({ decision }) => decision === "discarded"))
        branches.push(...(yield* bringBack(sibling)).branches);
      return { branches: [...new Set(branches)], delivery: delivery && viewDelivery(store.read, delivery) };
    }),
  };
};
