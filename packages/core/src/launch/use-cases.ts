import * as Effect from "effect/Effect";
import type { Delivery } from "../delivery/delivery.ts";
import { saveDelivery, workOf } from "../delivery/record.ts";
import { isRefusal, type RailyardError, refuse } from "../errors.ts";
import { openSiblings } from "../joint/siblings.ts";
import type { Caller } from "../operations/operation.ts";
import { type Handlers, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject, findRepository } from "../projects/lookup.ts";
import { primaryOf, type Project, type Repository, repositoryCalled } from "../projects/project.ts";
import { settingsFor } from "../settings/conceal.ts";
import { refuseOverCap, refusePendingDecision } from "../rails/rail.ts";
import { findRail, freeRail, saveRail } from "../rails/yard.ts";
import type { Run } from "../runs/run.ts";
import { viewRun } from "../runs/view.ts";
import { addSpec, findSpec, twinOf } from "../specs/backlog.ts";
import { parseSpec } from "../specs/markdown.ts";
import type { Spec, SpecDraft } from "../specs/spec.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { admit, refuseInFlight } from "./admit.ts";
import { continueDelivery } from "./continue.ts";
import { dispatch } from "./dispatch.ts";
import type { launchOperations, LaunchOptions } from "./operations.ts";
import { planFor, type Prepared, prepareLaunch } from "./prepare.ts";

const isStored = (item: Spec | SpecDraft): item is Spec => "id" in item;
const originOf = ({ originSurface, originConversationId }: LaunchOptions) => ({ originSurface, originConversationId });
const sameSpecs = (a: readonly number[], b: readonly number[]) =>
  a.length === b.length && a.every((id) => b.includes(id));

/** Those that the specs name and those that the launch adds, in the project's order. With neither, `fallback`. */
function repositoriesFor(project: Project, names: readonly string[], fallback?: string) {
  const found = (names.length > 0 ? names : [fallback]).map((name) => findRepository(project, name));
  return found.find(isRefusal) ?? project.repositories.filter((repository) => found.includes(repository));
}

/** Base branches by repository, in place of the one that a launch names for all. */
type Bases = Record<string, string | undefined>;

function prepareIn(
  ports: Ports,
  project: Project,
  all: readonly Repository[],
  options: LaunchOptions,
  bases: Bases = {},
) {
  const [first = primaryOf(project)] = all;
  const scope = all.length > 1 ? all.map((repository) => ({ repository, baseBranch: bases[repository.id] })) : [];
  return prepareLaunch(
    ports,
    project,
    first,
    { ...options, baseBranch: bases[first.id] ?? options.baseBranch },
    undefined,
    scope,
  );
}

/** A launch may add to the repositories of its specs, and never leave one out. */
function refuseNarrower(project: Project, needed: readonly string[], given: readonly string[] | undefined) {
  const named = given?.map((one) => repositoryCalled(project, one)?.id);
  const missing =
    named && needed.map((one) => repositoryCalled(project, one)).find((one) => one && !named.includes(one.id));
  return (
    missing && refuse("repository_scope_incomplete", `The specs need the repository ${missing.name}. Name that too.`)
  );
}

/** It failed before it had a worktree, so it holds nothing to decide on. */
const neverStarted = (reader: Reader, { id, decision, continuation }: Delivery) =>
  decision === "implementation_failed" && !continuation && workOf(reader, id).every((run) => !run.hasBranch);

/** Runs in the transaction that admits a launch's runs. Its refusal undoes the launch. */
export type OnAdmitted = (tx: Transaction, runs: readonly Run[], caller: Caller) => RailyardError | undefined;

export const launchUseCases = (
  ports: Ports,
  onAdmitted: OnAdmitted,
  bases?: Bases,
): Handlers<typeof launchOperations> => {
  const { store, clock } = ports;

  function discardNeverStarted(tx: Transaction, projectId: string, specIds: readonly number[]) {
    for (const delivery of tx.deliveries.undecided(projectId))
      if (!delivery.lease && delivery.specIds.some((id) => specIds.includes(id)) && neverStarted(tx, delivery))
        saveDelivery(tx, { ...delivery, decision: "discarded" }, clock.now());
  }

  return {
    planLaunch: Effect.fnUntraced(function* ({ projectId, repositoryId, ...options }, caller) {
      const project = yield* rule(() => findProject(store.read, projectId));
      const { base, settings, sources, providerName, variables } = yield* planFor(
        ports,
        project,
        yield* rule(() => findRepository(project, repositoryId)),
        options,
      );
      return { base, settings: settingsFor(caller, settings), sources, providerName, variables };
    }),

    startRuns: Effect.fnUntraced(function* (
      { projectId, specs, together, repositoryId, repositoryIds, ...options },
      caller,
    ) {
      const project = yield* rule(() => findProject(store.read, projectId));
      yield* rule(() => refuseOverCap(specs.length));
      const usual = yield* rule(() => repositoriesFor(project, repositoryIds ?? [], repositoryId));
      const items = yield* Effect.forEach(specs, (item) =>
        rule(() => (typeof item === "number" ? findSpec(store.read, projectId, item) : parseSpec(item))).pipe(
          Effect.map((spec) => ({ ...spec, repositoryIds: spec.repositoryIds ?? usual.map(({ id }) => id) })),
        ),
      );

      const known = new Map<string, Prepared>();
      const groups: { items: typeof items; prepared: Prepared }[] = [];
      for (const group of together || options.targetPrNumber !== undefined || items.length === 0
        ? [items]
        : items.map((item) => [item])) {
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
          discardNeverStarted(tx, projectId, specIds);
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
        return onAdmitted(tx, all, caller) ?? all;
      }
      const keyOf = (run: Run) => (run.shares.length > 0 ? run.shares : [run]).map((one) => one.repositoryId).join();
      const runs = yield* dispatch(ports, admitAll, (run) => known.get(keyOf(run))?.env ?? {});
      const { cast } = store.read.runs.frozen(runs[0].id);
      return {
        runs: runs.map((run) => viewRun(store.read, store.read.runs.get(run.id) ?? run)),
        billing: cast.lead.billing,
        cast,
      };
    }),

    launchRail: Effect.fnUntraced(function* (request, caller) {
      const { projectId, railIndex, mode, specIds, repositoryIds, revisionOfDeliveryId, revisionNote, ...given } =
        request;
      const project = yield* rule(() => findProject(store.read, projectId));
      const stored = yield* rule(() => findRail(store.read, projectId, railIndex));
      const rail = { ...stored, specIds: [...new Set(specIds ?? stored.specIds)] };
      yield* rule(() => refuseOverCap(rail.specIds.length));
      for (const id of rail.specIds) yield* rule(() => findSpec(store.read, projectId, id));
      const options = {
        ...given,
        loopId: given.loopId ?? mode,
        provider: given.provider ?? rail.provider ?? undefined,
      };
      const launched = ([first, ...rest]: [Run, ...Run[]]) => ({
        loopRunIds: [first, ...rest].map(({ id }) => id),
        railIndex,
        mode: mode ?? first.loop,
        isolated: true as const,
        deliveryId: first.deliveryId,
      });

      // The same specs on a rail whose pull request is open make a new generation of it, as does a revision.
      const held = rail.deliveryId === null ? undefined : store.read.deliveries.get(rail.deliveryId);
      const matches = held !== undefined && sameSpecs(held.specIds, rail.specIds);
      const relaunch = matches && (held.decision === "pr_draft" || held.decision === "pr_ready");
      if (revisionOfDeliveryId !== undefined) {
        if (!revisionNote)
          return yield* Effect.fail(
            refuse("revision_note_required", "A revision needs a note. Say what should change."),
          );
        if (!matches || held.id !== revisionOfDeliveryId)
          return yield* Effect.fail(
            refuse(
              "invalid_revision_target",
              `Name the delivery that holds rail ${railIndex}, with exactly its specs on the rail.`,
            ),
          );
      }
      const sameTarget = options.targetPrNumber === undefined || options.targetPrNumber === held?.pullRequest?.number;
      if (held && (revisionOfDeliveryId !== undefined || (relaunch && sameTarget))) {
        const { followUp, ...rest } = { ...options, loopId: undefined, targetPrNumber: undefined };
        const brief = { note: revisionNote, followUp };
        return launched(
          yield* continueDelivery(ports, {
            projectId,
            deliveryId: held.id,
            kind: "revision",
            brief,
            options: rest,
            caller,
          }),
        );
      }

      const guard = (reader: Reader) => {
        const now = findRail(reader, projectId, railIndex);
        if (isRefusal(now)) return now;
        const specs = rail.specIds.flatMap((id) => reader.specs.get(projectId, id) ?? []);
        if (specs.length === 0) return refuse("rail_empty", `Rail ${railIndex} has no specs. Give it some first.`);
        const holder = now.deliveryId === null ? undefined : reader.deliveries.get(now.deliveryId);
        const pending =
          holder && !holder.lease && neverStarted(reader, holder) ? undefined : refusePendingDecision(now);
        return refuseInFlight(reader.runs.unfinished(), specs) ?? pending ?? { specs, holder, now };
      };
      const { specs } = yield* rule(() => guard(store.read));
      const needed = specs.flatMap((spec) => spec.repositoryIds);
      yield* rule(() => refuseNarrower(project, needed, repositoryIds));
      if (mode === "loop" && given.loopId === undefined)
        return yield* Effect.fail(refuse("invalid_request", 'The mode "loop" needs a loopId.'));

      const all = yield* rule(() => repositoriesFor(project, [...needed, ...(repositoryIds ?? [])]));
      const profile = given.profile ?? rail.profile ?? undefined;
      const prepared = yield* prepareIn(ports, project, all, { ...options, profile });
      const admitOne = (tx: Transaction) => {
        // Another launch may have won while this one was being prepared.
        const still = guard(tx);
        if (isRefusal(still)) return still;
        if (specIds) saveRail(tx, { ...still.now, specIds: rail.specIds }, clock.now());
        for (const holder of still.holder ? [still.holder, ...openSiblings(tx, still.holder)] : [])
          saveDelivery(tx, { ...holder, decision: "discarded" }, clock.now());
        const runs = admit(tx, ports, { project, railIndex, origin: originOf(options), specs: still.specs, prepared });
        return isRefusal(runs) ? runs : (onAdmitted(tx, runs, caller) ?? runs);
      };
      return launched(yield* dispatch(ports, admitOne, () => prepared.env));
    }),
  };
};
