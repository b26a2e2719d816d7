import * as Effect from "effect/Effect";
import type { RailyardError } from "../errors.ts";
import { deliveriesOf } from "../joint/shares.ts";
import { promised, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { Run } from "../runs/run.ts";
import type { Variables } from "../settings/environment.ts";
import type { Transaction } from "../storage/store.ts";

/** Stores runs and hands them to the scheduler. A caller who goes away cannot separate the two. */
export const dispatch = (
  { store, vault, scheduler }: Pick<Ports, "store" | "vault" | "scheduler">,
  admit: (tx: Transaction) => Run[] | RailyardError,
  envOf: (run: Run) => Variables,
) =>
  Effect.gen(function* () {
    const runs = yield* transact(store, admit);
    for (const run of runs) {
      vault.set(run.id, envOf(run));
      for (const { rootId } of deliveriesOf(store.read, run)) vault.set(rootId, envOf(run));
    }
    yield* promised(() => Promise.all(runs.map(({ id }) => scheduler.wake(id))));
    return runs as [Run, ...Run[]];
  }).pipe(Effect.uninterruptible);
