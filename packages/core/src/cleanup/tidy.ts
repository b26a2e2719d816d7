import * as Effect from "effect/Effect";
import type { DeliveryContext } from "../delivery/context.ts";
import { type Delivery, isTerminal } from "../delivery/delivery.ts";
import { saveDelivery } from "../delivery/record.ts";
import { messageOf } from "../errors.ts";
import { asDelivered, deliveriesOf, ownId, runsOf, seenFrom, withBranch } from "../joint/shares.ts";
import { promised, transact } from "../operations/use-case.ts";
import { isPending } from "../recovery/repair.ts";
import { latestFact, latestSnapshot } from "../runs/attempt.ts";
import { hasEnded, type Run } from "../runs/run.ts";
import type { Reader } from "../storage/store.ts";
import { isTakenOver } from "../terminals/hold.ts";
import { listSome } from "../text/clip.ts";
import { reachOf } from "../workers/reach.ts";

const workspaceOf = ({ ports, repository, env }: DeliveryContext, run: Run) =>
  reachOf(ports, { run, frozen: { ...ports.store.read.runs.frozen(run.id), repository }, env });

const forgetBranch = ({ ports: { store }, repository }: DeliveryContext, runId: string) =>
  transact(store, (tx) => {
    const run = tx.runs.get(runId);
    if (run) tx.runs.put(withBranch(run, false, repository.id));
  });

/** The run's branches in other repositories are then for their own deliveries to remove. */
const forgetWorktree = ({ ports: { store, clock, fleet }, current }: DeliveryContext, run: Run) =>
  transact(store, (tx) => {
    if (run.worker !== null) fleet.nudge(run.worker);
    tx.runs.put({ ...(tx.runs.get(run.id) ?? run), worktree: null });
    for (const other of deliveriesOf(tx, run))
      if (other.rootId !== current().rootId) saveDelivery(tx, { ...other, untidy: true }, clock.now());
  });

/** Removes the worktrees of ended runs. Anything unsaved is first put under a ref, and without `force` its worktree stays. */
export const releaseWorktrees = Effect.fnUntraced(function* (
  context: DeliveryContext,
  runs: readonly Run[],
  force = false,
) {
  const { store, transcripts } = context.ports;
  for (const { id } of runs) {
    const run = store.read.runs.get(id);
    if (!run || run.worktree === null || !hasEnded(run)) continue;
    if (store.read.repairs.of(id).some(isPending)) {
      yield* context.warn("cleanup_incomplete", `${run.worktree} was kept, because a repair was running in it.`);
      continue;
    }
    if (isTakenOver(run) || context.ports.terminals.isOpenIn(id)) {
      const why = isTakenOver(run) ? "a person had taken its run over" : "a terminal was open in it";
      yield* context.warn("cleanup_incomplete", `${run.worktree} was kept, because ${why}.`);
      continue;
    }
    const tree = latestSnapshot(store.read.attempts.of(id))?.tree ?? null;
    const folder = run.purpose === "proof" ? null : transcripts.folder(id, "kept");
    const { removed, refs, keptFiles, trimmed, reason } = yield* promised(() =>
      workspaceOf(context, run).release({ tree, folder, force }),
    );
    const kept = run.worker === null ? folder : `runs/${id}/kept, in the data folder of ${run.worker}`;
    const saved = refs.length > 0 ? ` What was unsaved is in ${refs.join(" and ")}.` : "";
    if (!removed) yield* context.warn("cleanup_incomplete", `${run.worktree} was kept, because ${reason}.${saved}`);
    else {
      yield* forgetWorktree(context, run);
      if (saved) yield* context.warn("work_kept", `${run.worktree} was removed.${saved}`);
      if (keptFiles) yield* context.warn("ignored_files_kept", `Ignored files from the worktree are in ${kept}.`);
      if (trimmed.length > 0)
        yield* context.warn("build_output_removed", `Build output in ${listSome(trimmed)} was removed.`);
    }
  }
});

/** The run of which it is a part has succeeded, so nothing will go on in it. */
function isTakenIn(reader: Reader, { parentId }: Run): boolean {
  const parent = parentId === null ? undefined : reader.runs.get(parentId);
  return parent !== undefined && (parent.status === "succeeded" || isTakenIn(reader, parent));
}

/** Finished: decided, replaced, or safely on a pull request. A run that only verified is finished when it ends. */
export const isFinished = (reader: Reader, run: Run) => asDelivered(run).every((seen) => isFinishedThere(reader, seen));

function isFinishedThere(reader: Reader, run: Run) {
  const own = reader.deliveries.get(run.deliveryId);
  if (!own || !hasEnded(run)) return false;
  if (run.purpose === "proof" || isTerminal(own.decision)) return true;
  if (run.parentId !== null) return isTakenIn(reader, run);
  return run.status === "succeeded" && own.pullRequest !== null && own.remote.commit === own.head?.commit;
}

/** A branch goes when its work has been merged, accepted as empty, thrown away, or carried on by a later generation. */
function isBranchSpent(run: Run, own: Delivery, latest: Delivery) {
  const { decision, continuation, priorDecision, head, warnings } = latest;
  if (decision === "merged") return !warnings.some(({ code }) => code === "not_in_merge");
  if (decision === "discarded") return !continuation && priorDecision !== "implementation_failed";
  return decision === "completed" || (own.decision === "superseded" && run.branch !== head?.branch);
}

const tidyLineage = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { history, ports } = context;
  const reader = ports.store.read;
  const lineage = reader.deliveries.lineage(context.current().rootId);
  const latest = lineage.at(-1) ?? context.current();
  const runs = lineage.flatMap((own) => runsOf(reader, own).map((run) => ({ run, own })));
  // Before any branch goes. The head may be someone else's commit, which no branch of ours holds.
  for (const { id, head } of lineage.filter(({ untidy }) => untidy))
    if (head) yield* promised(() => history.pin(`${id}/${head.commit.slice(0, 12)}`, head.commit));

  yield* releaseWorktrees(
    context,
    runs.map(({ run }) => run).filter((run) => isFinished(reader, run)),
  );
  for (const { run: stale, own } of runs) {
    const whole = reader.runs.get(stale.id) ?? stale;
    const run = seenFrom(whole, own.repositoryId);
    const { branch } = run;
    if (branch === null || !run.hasBranch || !hasEnded(run)) continue;
    // Git lets only one worktree have a branch, and the user should be able to take this one.
    if (run.worktree !== null && run.status === "succeeded")
      yield* promised(() => workspaceOf(context, whole).detach());
    if (run.worktree !== null || !(isBranchSpent(run, own, latest) || (run.parentId && isFinished(reader, run))))
      continue;
    const tip = yield* promised(() => history.tip(branch));
    const made = latestFact(reader.attempts.of(run.id), "commit")?.id;
    const expected = [run.baseCommit, made && ownId(run, made)];
    if (tip !== null) yield* promised(() => history.pin(`${run.id}/branch`, tip));
    const gone = tip === null || (expected.includes(tip) && (yield* promised(() => history.deleteBranch(branch, tip))));
    if (gone) yield* forgetBranch(context, run.id);
    else
      yield* context.warn(
        "cleanup_incomplete",
        `The branch ${branch} was kept, because it is checked out or has moved.`,
      );
  }
  if (isTerminal(latest.decision)) ports.vault.delete(latest.rootId);
});

/** Does what a delivery's state calls for with its lineage's worktrees and branches. Never forced, and safe to repeat. */
export const tidy = Effect.fnUntraced(function* (context: DeliveryContext) {
  const stateOf = (delivery: Delivery) => {
    // Another repository's delivery may remove a shared worktree meanwhile.
    const runs = runsOf(context.ports.store.read, delivery).map((run) => [
      run.status,
      run.shares.length > 0 && run.worktree,
    ]);
    return JSON.stringify([delivery.decision, delivery.remote, runs]);
  };
  while (context.current().untidy) {
    const before = stateOf(context.current());
    const failed = (error: unknown) => context.warn("cleanup_incomplete", `Tidying up failed: ${messageOf(error)}`);
    yield* tidyLineage(context).pipe(Effect.catch(failed), Effect.catchDefect(failed));
    if (stateOf(context.current()) === before) yield* context.change((delivery) => ({ ...delivery, untidy: false }));
  }
});
