import * as Effect from "effect/Effect";
import { type DeliveryContext, deliveryContext } from "../delivery/context.ts";
import type { Delivery } from "../delivery/delivery.ts";
import { observe } from "../delivery/observe.ts";
import { nextGeneration, saveDelivery } from "../delivery/record.ts";
import { refuseOrphaned } from "../delivery/stack.ts";
import { canContinue, refuseLeased } from "../delivery/table.ts";
import { refuse } from "../errors.ts";
import type { NewRun } from "../launch/insert-run.ts";
import type { Caller } from "../operations/operation.ts";
import { promised, rule, type UseCase } from "../operations/use-case.ts";
import type { Frozen } from "../runs/frozen.ts";
import type { Variables } from "../settings/environment.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { joinIds } from "./ids.ts";
import { jointOf, type PreparedMember } from "./launch.ts";
import { isAccepted, partsOf, repositoryNameOf } from "./siblings.ts";
import { baseOf, standingCommit } from "./standing.ts";

function refusePart(reader: Reader, part: Delivery, caller: Caller | undefined) {
  if (isAccepted(part)) return undefined;
  const named = `The same work in ${repositoryNameOf(reader, part)}, ${part.id},`;
  if (caller?.agent && part.pullRequest)
    return refuse(
      "person_required",
      `${named} has a pull request, to which this would be pushed. Ask the user to start it.`,
    );
  if (canContinue(part)) return refuseLeased(part) ?? refuseOrphaned(reader, part);
  const remedy = part.decision === "pr_closed" ? "Reopen it first." : `See \`railyard review ${part.id}\`.`;
  return refuse("invalid_revision_target", `${named} is ${part.decision}, and they go on together. ${remedy}`, {
    current: part.decision,
  });
}

/** A later generation has the repositories of the first, so it cannot meet a spec that has come to name more. */
function refuseWiderSpecs(reader: Reader, delivery: Delivery) {
  const covered = [delivery, ...partsOf(reader, delivery)].map(({ repositoryId }) => repositoryId);
  const wider = delivery.specIds.find((id) =>
    reader.specs.get(delivery.projectId, id)?.repositoryIds.some((one) => !covered.includes(one)),
  );
  return wider === undefined
    ? undefined
    : refuse(
        "delivery_repository_scope_changed",
        `#${wider} now names a repository that ${delivery.id} does not have. Take that off the spec, or discard this and run it again.`,
      );
}

/** The work in every repository, looked at afresh, if all of it can go on. None for work in one. */
export const partsToContinue = Effect.fnUntraced(function* (
  own: DeliveryContext,
  { caller, options }: { caller?: Caller; options: { env?: Variables } },
) {
  const { read } = own.ports.store;
  yield* rule(() => refuseWiderSpecs(read, own.current()));
  return yield* Effect.forEach(
    partsOf(read, own.current()),
    Effect.fnUntraced(function* (part) {
      const context = yield* deliveryContext(own.ports, part.id, options.env);
      if (part.id !== own.current().id && canContinue(part)) yield* observe(context, { unlessChanged: true });
      yield* rule(() => refusePart(read, context.current(), caller));
      return { context, seen: context.current(), repository: context.repository, base: baseOf(context) };
    }),
  );
});

type Part = Effect.Success<ReturnType<typeof partsToContinue>>[number];

interface Update {
  start: string;
  name: string;
  merge: NonNullable<Frozen["merge"]>;
  newBase: string | undefined;
}

type MergeFor = (context: DeliveryContext, fetchedBase: string) => UseCase<Update>;

/** Where the next run starts in one repository. Only work that has a commit, and lacks something, is merged. */
const startIn = Effect.fnUntraced(function* ({ context, seen }: Part, fetchedBase: string, mergeFor?: MergeFor) {
  const standing = yield* standingCommit(context, fetchedBase);
  if (isAccepted(seen)) return { start: standing, from: standing, update: undefined };
  if (mergeFor && !seen.head) {
    const isNewer = yield* promised(() => context.history.contains(fetchedBase, standing));
    const start = isNewer ? fetchedBase : standing;
    return { start, from: start, update: undefined };
  }
  const merging: UseCase<Update | undefined> = mergeFor?.(context, fetchedBase) ?? Effect.undefined;
  const update = yield* merging.pipe(
    Effect.catchIf(
      ({ code }) => code === "already_up_to_date",
      () => Effect.undefined,
    ),
  );
  return { start: update?.start ?? standing, from: seen.baseCommit, update };
});

/**
 * A revision or an update of work in several repositories is one run over all of them, since no receipt would outlast a
 * change to any. `mergeFor` is given for an update. Null for work in one repository.
 */
export const continueJointly = Effect.fnUntraced(function* (
  parts: readonly Part[],
  members: readonly PreparedMember[],
  mergeFor?: MergeFor,
) {
  if (parts.length === 0) return null;
  const starts = yield* Effect.forEach(parts, (part, index) =>
    startIn(part, members[index]?.base.commit ?? part.seen.baseCommit, mergeFor).pipe(
      Effect.map((start) => ({ ...part, ...start })),
    ),
  );
  const name = starts.find(({ update }) => update)?.update?.name;
  if (mergeFor && name === undefined)
    return yield* Effect.fail(
      refuse(
        "already_up_to_date",
        "The work already holds all of its base in each repository. There is nothing to update.",
      ),
    );
  const baseCommit = joinIds(starts.map(({ start }) => start));
  const side = (index: number) => joinIds(starts.map(({ update, start }) => update?.merge.parents[index] ?? start));
  const conflicts = starts.flatMap(
    ({ update, repository }) => update?.merge.conflicts.map((path) => `${repository.name}/${path}`) ?? [],
  );
  const newBase = joinIds(starts.map(({ update, from }) => update?.newBase ?? from));

  const merge: Update["merge"] = { parents: [side(0), side(1)], conflicts };

  return {
    update: name === undefined ? undefined : { start: baseCommit, name, newBase, merge },

    /** Gives the other open parts a new generation like the run's own, and the run all members. Throws a refusal. */
    widen(tx: Transaction, run: NewRun, newId: () => string, messageFor: Parameters<typeof jointOf>[2]): NewRun {
      const { specIds, flags, supersedesId, createdAt } = run.delivery;
      const deliveries = parts.flatMap(({ context, seen }) => {
        if (seen.id === supersedesId) return run.delivery;
        const old = context.current();
        if (old.decision !== seen.decision || old.head?.commit !== seen.head?.commit || old.lease)
          throw refuse("pr_delivery_generation_conflict", `${old.id} has changed meanwhile. Look at it again.`);
        if (isAccepted(old)) return [];
        saveDelivery(tx, { ...old, decision: "superseded" }, createdAt);
        return saveDelivery(tx, { ...nextGeneration(old, newId(), createdAt), specIds, flags }, createdAt);
      });
      const task = { ...run.task, reviewFrom: joinIds(starts.map(({ from }) => from)) };
      return { ...run, baseCommit, task, joint: jointOf(members, deliveries, messageFor) };
    },
  };
});
