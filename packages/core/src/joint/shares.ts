import type { Delivery } from "../delivery/delivery.ts";
import type { Frozen } from "../runs/frozen.ts";
import type { Run } from "../runs/run.ts";
import type { Reader } from "../storage/store.ts";
import { idAt, joinIds } from "./ids.ts";

const indexIn = ({ shares }: Run, repositoryId: string) => shares.findIndex((one) => one.repositoryId === repositoryId);

/** Of a commit or a tree of the run, the one in the repository that it is seen from. */
export const ownId = (run: Run, id: string) => idAt(id, indexIn(run, run.repositoryId));

/** The run as if it had only this repository, which is how a delivery sees it. Never stored. */
export function seenFrom(run: Run, repositoryId: string): Run {
  const index = indexIn(run, repositoryId);
  const share = run.shares[index];
  if (!share) return run;
  const own = (id: string | null) => id && idAt(id, index);
  return {
    ...run,
    repositoryId,
    deliveryId: share.deliveryId ?? run.deliveryId,
    baseBranch: share.baseBranch,
    hasBranch: share.hasBranch,
    baseCommit: idAt(run.baseCommit, index),
    newBase: own(run.newBase),
    commit: own(run.commit),
    verifiedTree: share.hasChecks ? own(run.verifiedTree) : null,
    worktree: run.worktree && `${run.worktree}/${share.name}`,
  };
}

/** Whether the run has changed a repository that has no checks. Then it is not verified as a whole. */
export const changesUnchecked = ({ shares, commit, baseCommit }: Run) =>
  commit !== null &&
  shares.some(({ hasChecks }, index) => !hasChecks && idAt(commit, index) !== idAt(baseCommit, index));

/** The run as each of its deliveries sees it. */
export const asDelivered = (run: Run) =>
  run.shares.length === 0
    ? [run]
    : run.shares.filter(({ deliveryId }) => deliveryId).map(({ repositoryId }) => seenFrom(run, repositoryId));

export const deliveriesOf = (reader: Reader, run: Run) =>
  asDelivered(run).flatMap(({ deliveryId }) => reader.deliveries.get(deliveryId) ?? []);

/** A delivery's runs, as it sees them. One over several repositories is stored under just one of its deliveries. */
export function runsOf(reader: Reader, delivery: Delivery | undefined) {
  if (!delivery?.jointRootIds.length) return delivery ? reader.runs.ofDelivery(delivery.id) : [];
  return delivery.jointRootIds
    .flatMap((rootId) => reader.deliveries.lineage(rootId))
    .flatMap(({ id }) => reader.runs.ofDelivery(id))
    .filter(({ shares }) => shares.some(({ deliveryId }) => deliveryId === delivery.id))
    .toSorted((a, b) => a.createdAt.localeCompare(b.createdAt))
    .map((run) => seenFrom(run, delivery.repositoryId));
}

/** Where its deliveries stand now, which is where a run that has not begun starts. */
export function startOf(reader: Reader, run: Run) {
  const headOf = (id: string | null) => (id === null ? undefined : reader.deliveries.get(id)?.head?.commit);
  return run.shares.length === 0
    ? (headOf(run.deliveryId) ?? run.baseCommit)
    : joinIds(run.shares.map(({ deliveryId }, index) => headOf(deliveryId) ?? idAt(run.baseCommit, index)));
}

/** Notes that the run has its branch, or no longer has it: in one repository, or in all that it delivers to. */
export const withBranch = (run: Run, hasBranch: boolean, repositoryId?: string): Run => ({
  ...run,
  hasBranch: (repositoryId ?? run.repositoryId) === run.repositoryId ? hasBranch : run.hasBranch,
  shares: run.shares.map((share) =>
    share.deliveryId && (repositoryId ?? share.repositoryId) === share.repositoryId ? { ...share, hasBranch } : share,
  ),
});

/** For a `WorkspaceRef`. */
export const membersIn = ({ shares }: Run, { members }: Frozen) =>
  members.map(({ repository }, index) => ({ repository, onBranch: Boolean(shares[index]?.deliveryId) }));

/** What a run froze, with one member's own ways of naming things. */
export const frozenFor = (frozen: Frozen, { titleTemplate, ...own }: Frozen["members"][number]): Frozen => ({
  ...frozen,
  ...own,
  settings: { ...frozen.settings, titleTemplate },
});
