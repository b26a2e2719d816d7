import * as Effect from "effect/Effect";
import type { z } from "zod";
import { saveDelivery } from "../delivery/record.ts";
import { isRefusal } from "../errors.ts";
import { rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import { refuseOverCap } from "../rails/rail.ts";
import { freeRail, saveRail } from "../rails/yard.ts";
import type { Run } from "../runs/run.ts";
import { viewRun } from "../runs/view.ts";
import { addSpec, findSpec, twinOf } from "../specs/backlog.ts";
import { parseSpec } from "../specs/markdown.ts";
import type { Spec, SpecDraft } from "../specs/spec.ts";
import type { Transaction } from "../storage/store.ts";
import { admit, neverStarted, type OnAdmitted, originOf } from "./admit.ts";
import { dispatch } from "./dispatch.ts";
import type { launchOperations } from "./operations.ts";
import type { Prepared } from "./prepare.ts";
import { type Bases, prepareIn, refuseNarrower, repositoriesFor } from "./scope.ts";

const isStored = (item: Spec | SpecDraft): item is Spec => "id" in item;

function discardNeverStarted(tx: Transaction, projectId: string, specIds: readonly number[], now: string) {
  for (const delivery of tx.deliveries.undecided(projectId))
    if (!delivery.lease && delivery.specIds.some((id) => specIds.includes(id)) && neverStarted(tx, delivery))
      saveDelivery(tx, { ...delivery, decision: "discarded" }, now);
}

/** Gives each spec a delivery of its own on a free rail, or with `together` one to all. */
export const startRuns = Effect.fnUntraced(function* (
  ports: Ports,
  {
    projectId,
    specs,
    together,
    repositoryId,
    repositoryIds,
    ...options
  }: z.output<typeof launchOperations.startRuns.input>,
  onAdmitted: OnAdmitted,
  bases?: Bases,
) {
  const { store, clock } = ports;
  const project = yield* rule(() => findProject(store.read, projectId));
  yield* rule(() => refuseOverCap(specs.length));
  const usual = yield* rule(() => repositoriesFor(project, repositoryIds ?? [], repositoryId));
  const items = yield* Effect.forEach(specs, (item) =>
    rule(() => (typeof item === "number" ? findSpec(store.read, projectId, item) : parseSpec(item))).pipe(
      Effect.map((spec) => ({ ...spec, repositoryIds: spec.repositoryIds ?? usual.map(({ id }) => id) })),
    ),
  );

  const isOneDelivery = together || options.targetPrNumber !== undefined || items.length === 0;
  const known = new Map<string, Prepared>();
  const groups: { items: typeof items; prepared: Prepared }[] = [];
  for (const group of isOneDelivery ? [items] : items.map((item) => [item])) {
    const needed = group.flatMap((item) => item.repositoryIds);
    yield* rule(() => refuseNarrower(project, needed, repositoryIds));
    const all = yield* rule(() => repositoriesFor(project, [...needed, ...(repositoryIds ?? [])], repositoryId));
    const key = all.map(({ id }) => id).join();
    const prepared = known.get(key) ?? (yield* prepareIn(ports, project, all, options, bases));
    known.set(key, prepared);
    groups.push({ items: group, prepared });
  }

  function admitAll(tx: Transaction) {
    const all: Run[] = [];
    for (const { items: group, prepared } of groups) {
      const stored = new Map<number, Spec>();
      for (const item of group) {
        const spec = isStored(item)
          ? findSpec(tx, projectId, item.id)
          : (twinOf(tx, project, item) ?? addSpec(tx, project, item, clock.now()));
        if (isRefusal(spec)) return spec;
        stored.set(spec.id, spec);
      }
      const specIds = [...stored.keys()];
      discardNeverStarted(tx, projectId, specIds, clock.now());
      const rail = freeRail(tx, projectId, specIds);
      if (isRefusal(rail)) return rail;
      saveRail(tx, { ...rail, specIds }, clock.now());
      const { railIndex } = rail;
      const runs = admit(tx, ports, {
        project,
        railIndex,
        origin: originOf(options),
        specs: [...stored.values()],
        prepared,
      });
      if (isRefusal(runs)) return runs;
      all.push(...runs);
    }
    return onAdmitted(tx, all) ?? all;
  }
  const keyOf = (run: Run) => (run.shares.length > 0 ? run.shares : [run]).map((one) => one.repositoryId).join();
  const runs = yield* dispatch(ports, admitAll, (run) => known.get(keyOf(run))?.env ?? {});
  const { cast } = store.read.runs.frozen(runs[0].id);
  return {
    runs: runs.map((run) => viewRun(store.read, store.read.runs.get(run.id) ?? run)),
    billing: cast.lead.billing,
    cast,
  };
});
