import * as Effect from "effect/Effect";
import { isRefusal, type RailyardError, refuse } from "../errors.ts";
import { type Handlers, promised, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import { primaryOf, type Project } from "../projects/project.ts";
import { nextRail, refuseOverCap, refusePendingDecision } from "../rails/rail.ts";
import { findRail, railLimitOf, saveRail, viewRails } from "../rails/yard.ts";
import type { Run } from "../runs/run.ts";
import { viewRun } from "../runs/view.ts";
import { addSpec, findSpec, twinOf } from "../specs/backlog.ts";
import { parseSpec } from "../specs/markdown.ts";
import type { Spec, SpecDraft } from "../specs/spec.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { admit, refuseInFlight } from "./admit.ts";
import type { launchOperations, LaunchOptions } from "./operations.ts";
import { planFor, type Prepared, prepareLaunch } from "./prepare.ts";

const isStored = (item: Spec | SpecDraft): item is Spec => "id" in item;
const originOf = ({ originSurface, originConversationId }: LaunchOptions) => ({ originSurface, originConversationId });

function repositoryFor(project: Project, { repositoryIds = [primaryOf(project).id], title }: Spec | SpecDraft) {
  const repository = project.repositories.find(({ id }) => id === repositoryIds[0]);
  return repository && repositoryIds.length === 1
    ? repository
    : refuse(
        "repository_scope_incomplete",
        `"${title}" needs several repositories, and a run works in one. Split it into a spec for each.`,
      );
}

/** The lowest rail that nothing holds and on which nobody has lined up other work, else a new one. */
function railFor(reader: Reader, spec: Spec) {
  const rails = viewRails(reader, spec.projectId);
  const linedUp = (id: number) => id !== spec.id && reader.specs.get(spec.projectId, id)?.ownerRunId === null;
  return (
    rails.find((rail) => rail.availability === "free" && !rail.specIds.some(linedUp)) ??
    nextRail(spec.projectId, rails, railLimitOf(reader, spec.projectId))
  );
}

export const launchUseCases = (ports: Ports): Handlers<typeof launchOperations> => {
  const { store, scheduler, vault, clock } = ports;

  /** Pairs each spec with its repository's preparation, which is done once for each repository. */
  const prepareEach = Effect.fnUntraced(function* <Item extends Spec | SpecDraft>(
    project: Project,
    items: Item[],
    options: LaunchOptions,
  ) {
    const known = new Map<string, Prepared>();
    const units: { spec: Item; prepared: Prepared }[] = [];
    for (const spec of items) {
      const repository = yield* rule(() => repositoryFor(project, spec));
      const prepared = known.get(repository.id) ?? (yield* prepareLaunch(ports, project, repository, options));
      known.set(repository.id, prepared);
      units.push({ spec, prepared });
    }
    return units;
  });

  /** Stores the runs and hands them to the scheduler. A caller who goes away cannot separate the two. */
  const launch = (change: (tx: Transaction) => { run: Run; prepared: Prepared }[] | RailyardError) =>
    Effect.gen(function* () {
      const admitted = yield* transact(store, change);
      for (const { run, prepared } of admitted) vault.set(run.id, prepared.env);
      yield* promised(() => Promise.all(admitted.map(({ run }) => scheduler.wake(run.id))));
      return admitted;
    }).pipe(Effect.uninterruptible);

  return {
    planLaunch: Effect.fnUntraced(function* ({ projectId, ...options }) {
      const project = yield* rule(() => findProject(store.read, projectId));
      const { base, settings, sources, choice, variables } = yield* planFor(
        ports,
        project,
        primaryOf(project),
        options,
      );
      return { base, settings, sources, providerName: choice.provider.name, variables };
    }),

    startRuns: Effect.fnUntraced(function* ({ projectId, specs, ...options }) {
      const project = yield* rule(() => findProject(store.read, projectId));
      yield* rule(() => refuseOverCap(specs.length));
      const items = yield* Effect.forEach(specs, (item) =>
        rule(() => (typeof item === "number" ? findSpec(store.read, projectId, item) : parseSpec(item))),
      );
      const units = yield* prepareEach(project, items, options);

      const admitted = yield* launch((tx) => {
        const all = [];
        for (const { spec: item, prepared } of units) {
          const spec = isStored(item)
            ? findSpec(tx, projectId, item.id)
            : (twinOf(tx, project, item) ?? addSpec(tx, project, item, clock.now()));
          if (isRefusal(spec)) return spec;
          const rail = railFor(tx, spec);
          if (isRefusal(rail)) return rail;
          saveRail(tx, { ...rail, specIds: [spec.id] }, clock.now());
          const { railIndex } = rail;
          const runs = admit(tx, ports, { project, railIndex, origin: originOf(options), units: [{ spec, prepared }] });
          if (isRefusal(runs)) return runs;
          all.push(...runs);
        }
        return all;
      });
      return {
        runs: admitted.map(({ run }) => viewRun(store.read, store.read.runs.get(run.id) ?? run)),
        billing: admitted[0]?.prepared.billing ?? "unknown",
      };
    }),

    launchRail: Effect.fnUntraced(function* ({ projectId, railIndex, mode, repositoryIds, ...options }) {
      const project = yield* rule(() => findProject(store.read, projectId));
      const guard = (reader: Reader) => {
        const rail = findRail(reader, projectId, railIndex);
        if (isRefusal(rail)) return rail;
        const specs = rail.specIds.flatMap((id) => reader.specs.get(projectId, id) ?? []);
        if (specs.length === 0) return refuse("rail_empty", `Rail ${railIndex} has no specs. Give it some first.`);
        return refuseInFlight(reader.runs.unfinished(), specs) ?? refusePendingDecision(rail) ?? { rail, specs };
      };
      const { rail, specs } = yield* rule(() => guard(store.read));
      const missing =
        repositoryIds && specs.flatMap((spec) => spec.repositoryIds).find((id) => !repositoryIds.includes(id));
      if (missing)
        return yield* Effect.fail(
          refuse("repository_scope_incomplete", `The specs need the repository ${missing}. Add it to repositoryIds.`),
        );
      if (mode === "loop" && options.loopId === undefined)
        return yield* Effect.fail(refuse("invalid_request", 'The mode "loop" needs a loopId.'));

      const units = yield* prepareEach(project, specs, {
        ...options,
        loopId: options.loopId ?? mode,
        provider: options.provider ?? rail.provider ?? undefined,
      });
      const admitted = yield* launch((tx) => {
        // Another launch may have won while this one was being prepared.
        const still = guard(tx);
        if (isRefusal(still)) return still;
        const fresh = units.map((unit) => ({ ...unit, spec: tx.specs.get(projectId, unit.spec.id) ?? unit.spec }));
        return admit(tx, ports, { project, railIndex, origin: originOf(options), units: fresh });
      });
      const runs = admitted.map(({ run }) => run);
      const [{ deliveryId, loop }] = runs as [Run];
      return {
        loopRunIds: runs.map(({ id }) => id),
        railIndex,
        mode: mode ?? loop,
        isolated: true as const,
        deliveryId,
      };
    }),
  };
};
