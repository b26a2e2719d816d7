import * as Effect from "effect/Effect";
import type { DeliveryContext } from "../delivery/context.ts";
import type { Delivery } from "../delivery/delivery.ts";
import { withSuffixes } from "../delivery/names.ts";
import { lineageRuns, refuseHeld, saveDelivery, workOf } from "../delivery/record.ts";
import { isRefusal, refuse } from "../errors.ts";
import { ownId, withBranch } from "../joint/shares.ts";
import { openSiblings, siblingsOf } from "../joint/siblings.ts";
import { promised, rule, transact } from "../operations/use-case.ts";
import { findRail, freeRail, saveRail } from "../rails/yard.ts";
import { latestSnapshot } from "../runs/attempt.ts";
import { withParts } from "../runs/family.ts";
import { saveSpec } from "../specs/backlog.ts";
import type { Reader } from "../storage/store.ts";

function refuseUnrestorable(reader: Reader, { id, rootId, decision, projectId, pullRequest }: Delivery) {
  if (decision !== "discarded")
    return refuse("not_restorable", `${id} is ${decision}. Only discarded work can be restored.`);
  const latest = reader.deliveries.lineage(rootId).at(-1);
  return latest && latest.id !== id
    ? refuse("not_restorable", `${id} has been restored before. See ${latest.id}, which is ${latest.decision}.`)
    : refuseHeld(reader, projectId, pullRequest?.url);
}

/** A branch at exactly this commit, by the given name or the nearest free one. */
const branchAt = ({ history }: DeliveryContext, name: string, commit: string) =>
  promised(async () => {
    for (const branch of withSuffixes(name)) {
      const tip = await history.tip(branch);
      if (tip === null) await history.createBranch(branch, commit);
      if (tip === null || ((await history.contains(commit, tip)) && (await history.contains(tip, commit))))
        return branch;
    }
    throw refuse("not_restorable", `Every name like ${name} is taken. Delete some of those branches.`);
  });

/** A terminal delivery is never revived. Its verified commit comes back as a new generation, and unfinished work as branches. */
export const restore = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { store, clock, ids } = context.ports;
  const old = context.current();
  yield* rule(() => refuseUnrestorable(store.read, old));

  const branches: string[] = [];
  const unfinished = workOf(store.read, old.id).filter(({ status }) => status !== "succeeded");
  for (const run of unfinished.flatMap((one) => withParts(store.read, one))) {
    const snapshot = latestSnapshot(store.read.attempts.of(run.id));
    if (snapshot && ownId(run, snapshot.tree) !== (yield* promised(() => context.history.treeOf(run.baseCommit))))
      branches.push(yield* branchAt(context, `${run.branch}-unverified`, snapshot.ref));
  }
  const { head } = old;
  const siblings = siblingsOf(store.read, old);
  // A repository that needed no change comes back with the others, because it has to be accepted too.
  const specIds = (head ?? siblings.find((sibling) => sibling.head)?.head)?.specIds;
  if (!specIds)
    return branches.length > 0 || siblings.length > 0
      ? { branches, delivery: null }
      : yield* Effect.fail(refuse("not_restorable", `${old.id} changed nothing, so there is nothing to bring back.`));

  const branch = head && (yield* branchAt(context, head.branch, head.commit));
  const delivery = yield* transact(store, (tx) => {
    const now = clock.now();
    const [back] = openSiblings(tx, old);
    const rail =
      refuseUnrestorable(tx, old) ??
      (back ? findRail(tx, old.projectId, back.railIndex) : freeRail(tx, old.projectId, specIds));
    if (isRefusal(rail)) return rail;
    saveRail(tx, { ...rail, specIds }, now);
    const runs = lineageRuns(tx, old);
    const maker = tx.runs.get(runs.findLast((run) => run.commit === head?.commit && run.purpose === "work")?.id ?? "");
    // A run has one name for its branches in all repositories, so under another it is the user's to remove.
    if (maker && (siblings.length === 0 || maker.branch === branch))
      tx.runs.put({ ...withBranch(maker, true, old.repositoryId), branch });
    for (const spec of specIds.flatMap((id) => tx.specs.get(old.projectId, id) ?? []))
      if (spec.status === "todo" && runs.some(({ id }) => id === spec.ownerRunId))
        saveSpec(tx, { ...spec, status: "on_review" }, now);
    // The watcher, or the next action, learns where a pull request stands by now.
    const withPullRequest = old.continuation ? old.priorDecision : "pr_closed";
    return saveDelivery(
      tx,
      {
        ...old,
        id: ids.next("dlv"),
        railIndex: rail.railIndex,
        generation: old.generation + 1,
        supersedesId: null,
        restoredFromId: old.id,
        decision: (old.pullRequest && withPullRequest) ?? (head ? "on_review" : "no_changes"),
        priorDecision: null,
        head: head && { ...head, branch: branch ?? head.branch },
        failure: old.pullRequest ? old.failure : null,
        warnings: [],
        createdAt: now,
      },
      now,
    );
  });
  return { branches: [...(branch ? [branch] : []), ...branches], delivery };
});
