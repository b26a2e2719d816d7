import type { Job } from "../runs/job.ts";
import type { Run } from "../runs/run.ts";
import type { Settings } from "../settings/settings.ts";
import type { NewReceipt } from "../verification/receipt.ts";
import { forTravel, type TravellingReceipt } from "../verification/travelling.ts";
import type { Workspace } from "../workspaces/workspace.ts";
import { idAt } from "./ids.ts";

/** A receipt of a run, as far as it is about one of its repositories. */
export function receiptIn<One extends NewReceipt>(receipt: One, { shares }: Run, repositoryId: string): One {
  const index = shares.findIndex((share) => share.repositoryId === repositoryId);
  if (index < 0) return receipt;
  const checks = receipt.checks.filter(({ repository }) => repository === shares[index]?.name);
  return { ...receipt, tree: idAt(receipt.tree, index), checks };
}

/** The same to be published. It names the trees that lay beside its own, and without which it says nothing. */
export function travellingIn(receipt: NewReceipt, run: Run, repositoryId: string, settings: Settings) {
  const own = forTravel(receiptIn(receipt, run, repositoryId), settings);
  const together: TravellingReceipt["together"] = run.shares.map(({ name, ...share }, index) => ({
    name,
    tree: idAt(receipt.tree, index),
    own: share.repositoryId === repositoryId,
  }));
  if (together.length === 0) return own;
  return own.checks.length > 0 ? { ...own, together } : null;
}

/**
 * Stores a receipt in each repository that the run changes. One that it leaves as it was keeps the receipt of the work
 * that has been delivered, since this run may yet fail.
 */
export async function keepReceipts(
  workspace: Workspace,
  receipt: NewReceipt,
  { run, frozen }: Pick<Job, "run" | "frozen">,
) {
  if (run.shares.length === 0)
    return workspace.keepReceipt(receipt.tree, JSON.stringify(forTravel(receipt, frozen.settings)));
  const before = frozen.proves === null ? await workspace.treeOf(frozen.merge?.parents[0] ?? run.baseCommit) : "";
  for (const [index, { repositoryId, deliveryId }] of run.shares.entries()) {
    const own = deliveryId && travellingIn(receipt, run, repositoryId, frozen.settings);
    if (own && own.tree !== idAt(before, index))
      await workspace.members[index]?.keepReceipt(own.tree, JSON.stringify(own));
  }
}
