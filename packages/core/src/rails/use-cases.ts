import * as Effect from "effect/Effect";
import { isRefusal, refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { runsOf } from "../joint/shares.ts";
import { type Handlers, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { refuseUnknownProfile } from "../profiles/choice.ts";
import { findProject } from "../projects/lookup.ts";
import { findProvider } from "../providers/lookup.ts";
import { cancelRuns } from "../runs/cancel.ts";
import { withParts } from "../runs/family.ts";
import { hasEnded } from "../runs/run.ts";
import { refuseTakenOver } from "../terminals/hold.ts";
import { findSpec } from "../specs/backlog.ts";
import { assignSpec, boardRail } from "./board.ts";
import type { railOperations } from "./operations.ts";
import { nextRail, type Rail, refuseOverCap, refusePendingDecision } from "./rail.ts";
import { findRail, railLimitOf, saveRail, viewRails } from "./yard.ts";

export const railUseCases = (
  ports: Pick<Ports, "store" | "clock" | "providers" | "scheduler">,
): Handlers<typeof railOperations> => {
  const { store, clock, providers } = ports;

  const change = (projectId: string, railIndex: number, fields: Partial<Rail>) =>
    transact(store, (tx) => {
      const rail = findRail(tx, projectId, railIndex);
      if (isRefusal(rail)) return rail;
      saveRail(tx, { ...rail, ...fields }, clock.now());
      return findRail(tx, projectId, railIndex);
    });

  return {
    getBoard: Effect.fnUntraced(function* ({ projectId }) {
      yield* rule(() => findProject(store.read, projectId));
      return {
        rails: viewRails(store.read, projectId).map((rail) => boardRail(store.read, rail)),
        labels: store.read.specs.labels(projectId),
      };
    }),

    assignSpec: (assignment) => transact(store, (tx) => assignSpec(tx, assignment, clock.now())),

    listRails: ({ projectId }) =>
      rule(() => findProject(store.read, projectId)).pipe(
        Effect.map(() => ({ rails: viewRails(store.read, projectId) })),
      ),

    createRail: Effect.fnUntraced(function* ({ projectId, name }) {
      yield* rule(() => findProject(store.read, projectId));
      return yield* transact(store, (tx) => {
        const rail = nextRail(projectId, tx.rails.of(projectId), railLimitOf(tx, projectId));
        if (isRefusal(rail)) return rail;
        saveRail(tx, { ...rail, name: name || null }, clock.now());
        return findRail(tx, projectId, rail.railIndex);
      });
    }),

    deleteRail: ({ projectId, railIndex }) =>
      transact(store, (tx) => {
        const rail = findRail(tx, projectId, railIndex);
        if (isRefusal(rail)) return rail;
        if (tx.rails.of(projectId).length === 1)
          return refuse(
            "cannot_delete_last_rail",
            "A project needs one rail. Create another before removing this one.",
          );
        if (rail.availability === "busy") return refuse("rail_active", `Rail ${railIndex} is running. Stop it first.`);
        const pending = refusePendingDecision(rail);
        if (pending) return pending;
        tx.rails.remove(projectId, railIndex);
        tx.events.append(event("rail.removed", clock.now(), { projectId }, { railIndex }));
        return { railIndex };
      }),

    setRailSpecs: Effect.fnUntraced(function* ({ projectId, railIndex, specIds }) {
      const distinct = [...new Set(specIds)];
      yield* rule(() => refuseOverCap(distinct.length));
      for (const id of distinct) yield* rule(() => findSpec(store.read, projectId, id));
      return yield* change(projectId, railIndex, { specIds: distinct });
    }),

    setRailName: ({ projectId, railIndex, name }) => change(projectId, railIndex, { name: name || null }),

    setRailProvider: Effect.fnUntraced(function* ({ projectId, railIndex, provider }) {
      if (provider !== null) yield* rule(() => findProvider(providers, provider));
      return yield* change(projectId, railIndex, { provider });
    }),

    setRailProfile: Effect.fnUntraced(function* ({ projectId, railIndex, profile }) {
      yield* rule(() => refuseUnknownProfile(store.read, projectId, profile));
      return yield* change(projectId, railIndex, { profile });
    }),

    stopRail: Effect.fnUntraced(function* ({ projectId, railIndex }) {
      const { deliveryId } = yield* rule(() => findRail(store.read, projectId, railIndex));
      const runs = deliveryId === null ? [] : runsOf(store.read, store.read.deliveries.get(deliveryId));
      yield* rule(() => refuseTakenOver(runs.flatMap((run) => withParts(store.read, run))));
      const cancelledRunIds = runs.filter((run) => !hasEnded(run)).map((run) => run.id);
      yield* cancelRuns(ports, cancelledRunIds);
      return { cancelledRunIds };
    }),
  };
};
