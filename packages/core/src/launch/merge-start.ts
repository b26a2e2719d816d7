import * as Effect from "effect/Effect";
import type { DeliveryContext } from "../delivery/context.ts";
import { lineageRuns } from "../delivery/record.ts";
import { settingsFor } from "../delivery/settings.ts";
import { footingFor, moveOnto, stackBelow, targetOf } from "../delivery/stack.ts";
import { refuse } from "../errors.ts";
import { promised } from "../operations/use-case.ts";

/** By its trailer, other runs know a branch that is made here for Railyard's own. */
const UNRESOLVED = "A merge that is not yet resolved or verified\n\nRailyard-Start: update\n";

/** For a stack it must hold the work below. So a forge that merged that has to answer, and no local copy will do. */
const baseOf = Effect.fnUntraced(function* ({ history, ports, current }: DeliveryContext, resolved: string) {
  const { read } = ports.store;
  const delivery = current();
  const { branch, waitsFor } = targetOf(read, delivery);
  const below = waitsFor?.head?.commit;
  if (below) return (yield* promised(() => history.contains(resolved, below))) ? resolved : below;
  if (!stackBelow(read, delivery).at(-1)?.pullRequest) return resolved;
  const remotes = yield* promised(() => history.remotes(settingsFor(read, delivery).baseRemote));
  return (remotes && (yield* promised((signal) => history.fetch(remotes.base.name, branch, signal)))) ?? resolved;
});

/** A replay makes one commit of them all, which would take away someone else's, or the commit of each spec. */
const isReplayable = ({ history, ports, current }: DeliveryContext, head: string) =>
  promised(async () => {
    const delivery = current();
    const made = lineageRuns(ports.store.read, delivery).flatMap((run) => (run.purpose === "work" ? run.commit : []));
    const commits = await history.commits(delivery.baseCommit, head);
    return delivery.specIds.length <= 1 && commits.every(({ id }) => made.includes(id));
  });

/** The merge that an update starts from: with what others pushed, if that is in the way, else with the base. */
export const mergeFor = Effect.fnUntraced(function* (context: DeliveryContext, resolvedBase: string) {
  const { history, ports } = context;
  const delivery = context.current();
  const { commit: ours } = yield* context.head;
  const { branch } = targetOf(ports.store.read, delivery);
  const diverged = delivery.failure?.code === "branch_diverged" ? delivery.remote.commit : null;
  // Only a failed local merge calls for the local base, which may hold commits that the user has not pushed.
  const local = delivery.failure?.code.startsWith("merge_") ? yield* promised(() => history.tip(branch)) : null;
  const theirs = diverged ?? local ?? (yield* baseOf(context, resolvedBase));
  const name = diverged ? delivery.remote.branch : branch;
  const onto = diverged || delivery.stackedOnId === null ? undefined : footingFor(ports.store.read, delivery);
  if (yield* promised(() => history.contains(ours, theirs))) {
    if (onto) yield* moveOnto(context, onto);
    const moved = delivery.stackedOnId === context.current().stackedOnId ? "" : ", and now goes into it";
    return yield* Effect.fail(
      refuse("already_up_to_date", `${delivery.id} already holds all of ${name}${moved}. There is nothing to update.`),
    );
  }

  // After a squash, git would take the work below for a change of both sides. This commit gives it the true starting point.
  const isRewritten = onto !== undefined && !(yield* promised(() => history.contains(theirs, delivery.baseCommit)));
  const other = isRewritten
    ? yield* promised(async () =>
        history.commit({ tree: await history.treeOf(theirs), parents: [delivery.baseCommit], message: UNRESOLVED }),
      )
    : theirs;
  const replaces = isRewritten && (yield* isReplayable(context, ours)) ? ours : undefined;
  const { tree, conflicts } = yield* promised(() => history.merge(ours, other));
  const parents = replaces ? [theirs] : [ours, theirs];
  const start = yield* promised(() => history.commit({ tree, parents, message: UNRESOLVED }));
  return { start, name, merge: { parents, conflicts, replaces, onto }, newBase: diverged ? undefined : theirs };
});
