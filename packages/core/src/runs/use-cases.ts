import * as Effect from "effect/Effect";
import { isSettling } from "../delivery/delivery.ts";
import { workOf } from "../delivery/record.ts";
import { refuse } from "../errors.ts";
import { deliveriesOf } from "../joint/shares.ts";
import { type Handlers, promised, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import type { Workshop } from "../recovery/workshop.ts";
import { refuseTakenOver } from "../terminals/hold.ts";
import { cancelRuns, runChanges } from "./cancel.ts";
import { detailOf } from "./detail.ts";
import { withParts } from "./family.ts";
import { followLog } from "./follow-log.ts";
import { findRun } from "./lookup.ts";
import type { runOperations } from "./operations.ts";
import { hasEnded, isAtRest, type Run } from "./run.ts";
import { viewRun } from "./view.ts";

export const runUseCases = (ports: Ports, workshop: Workshop): Handlers<typeof runOperations> => {
  const { store, transcripts } = ports;
  const load = (address: { runId: string; projectId?: string }) => rule(() => findRun(store.read, address));
  const current = (run: Run) => store.read.runs.get(run.id) ?? run;
  const view = (run: Run) => viewRun(store.read, current(run));

  return {
    listRuns: Effect.fnUntraced(function* ({ projectId, ...query }) {
      yield* rule(() => findProject(store.read, projectId));
      const runs = store.read.runs.page(projectId, query);
      return { runs: runs.map((run) => viewRun(store.read, run)), nextBefore: runs[query.limit - 1]?.id ?? null };
    }),

    findRun: (address) => load(address).pipe(Effect.map(view)),

    getRun: (address) => load(address).pipe(Effect.map((run) => detailOf(store.read, run))),

    watchRun: Effect.fnUntraced(function* (address) {
      const run = yield* load(address);
      return async function* (signal) {
        for await (const _ of runChanges(store, run.id, signal)) {
          const now = view(run);
          const siblings = run.parentId === null ? workOf(store.read, run.deliveryId) : [];
          const behindOneThatWaits = now.status === "queued" && siblings.some(({ status }) => status === "waiting");
          yield now;
          if (behindOneThatWaits || (isAtRest(now) && !deliveriesOf(store.read, run).some(isSettling))) return;
        }
      };
    }),

    readLog: Effect.fnUntraced(function* ({ after, follow, ...address }) {
      const run = yield* load(address);
      return followLog(ports, run.id, after, () => !follow || isAtRest(current(run)));
    }),

    pageLog: Effect.fnUntraced(function* ({ projectId, runId, ...query }) {
      yield* load({ projectId, runId });
      return yield* promised((signal) => transcripts.readBack(runId, query, signal));
    }),

    cancelRun: Effect.fnUntraced(function* (address) {
      const run = yield* load(address);
      yield* rule(() => refuseTakenOver(withParts(store.read, run)));
      const wasRepairing = yield* promised(() => workshop.cancel(run.id));
      if (hasEnded(run) && !wasRepairing)
        return yield* Effect.fail(refuse("runtime_not_active", `${run.id} has already ended (${run.status}).`));
      yield* cancelRuns(ports, [run.id]);
      return view(run);
    }),
  };
};
