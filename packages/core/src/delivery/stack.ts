import * as Effect from "effect/Effect";
import { refuse } from "../errors.ts";
import { promised } from "../operations/use-case.ts";
import type { Reader } from "../storage/store.ts";
import type { DeliveryContext } from "./context.ts";
import type { Delivery, Drift, Footing } from "./delivery.ts";
import { lineageRuns } from "./record.ts";

/** Those that it rests on, the nearest first, merged or not. */
export function stackBelow(reader: Reader, delivery: Delivery): Delivery[] {
  const lower = lowerOf(reader, delivery);
  return lower ? [lower, ...stackBelow(reader, lower)] : [];
}

/** What has become of the delivery below since this one took it in. Only an update catches up with that. */
export function driftOf(reader: Reader, delivery: Delivery): Drift {
  const lower = lowerOf(reader, delivery);
  if (lower?.decision === "merged") return "merged";
  if (!lower?.head || lower.decision === "discarded" || lower.head.commit === delivery.baseCommit) return null;
  // It may also have begun at a commit that a person added to the branch.
  const heads = lineageRuns(reader, lower).map((run) => (run.purpose === "proof" ? run.baseCommit : run.commit));
  return heads.includes(delivery.baseCommit) ? "changed" : null;
}

/** Merged on the forge, it would go into the branch below and not into the base. */
export function refuseStacked(reader: Reader, delivery: Delivery) {
  const { id } = delivery;
  const lower = lowerOf(reader, delivery);
  const remedy =
    lower?.decision === "merged" ? `which has merged. Run \`railyard update ${id}\` first.` : "so merge that first.";
  return lower && refuse("invalid_base_branch", `${id} is stacked on ${lower.id}, ${remedy}`);
}

/** Where a stacked delivery stands once it has been updated. */
export function footingFor(reader: Reader, delivery: Delivery): Footing {
  const { branch, waitsFor } = targetOf(reader, delivery);
  return { baseBranch: branch, stackedOnId: waitsFor?.rootId ?? null };
}

/** Safe to repeat. Until it is done the delivery counts as stacked where it was, and so cannot be merged on the forge. */
export const moveOnto = Effect.fnUntraced(function* (context: DeliveryContext, footing: Footing) {
  const { pullRequest } = context.current();
  const further = stackBelow(context.ports.store.read, context.current()).map(({ stackedOnId }) => stackedOnId);
  if (!further.includes(footing.stackedOnId)) return;
  if (pullRequest) yield* context.pulls(pullRequest)((pulls) => pulls.setBase(pullRequest.number, footing.baseBranch));
  yield* context.change((delivery) => ({ ...delivery, ...footing }));
});

/** Whether a replay has taken the commit's place. Only such a commit is ever pushed over. */
export const isReplaced = ({ ports, history, current }: DeliveryContext, commit: string) =>
  promised(async () => {
    const { read } = ports.store;
    for (const run of lineageRuns(read, current()).filter(({ newBase, status }) => newBase && status === "succeeded")) {
      const replaced = read.runs.frozen(run.id).merge?.replaces;
      if (replaced && (await history.contains(replaced, commit))) return true;
    }
    return false;
  });

/** The latest generation of the one that it is stacked on. */
export const lowerOf = (reader: Reader, { stackedOnId }: Delivery) =>
  stackedOnId === null ? undefined : reader.deliveries.lineage(stackedOnId).at(-1);

/**
 * The branch that a delivery goes into, on the remote and here. Once the one that it is stacked on has merged, that is
 * where that one went.
 */
export function targetOf(
  reader: Reader,
  delivery: Delivery,
): { branch: string; local: string; waitsFor: Delivery | null } {
  const lower = lowerOf(reader, delivery);
  if (!lower) return { branch: delivery.baseBranch, local: delivery.baseBranch, waitsFor: null };
  if (lower.decision === "merged") return targetOf(reader, lower);
  const local = lower.head?.branch ?? delivery.baseBranch;
  return { branch: lower.remote.commit ? lower.remote.branch : local, local, waitsFor: lower };
}

/** Work that is stacked on discarded work holds that too, so it goes nowhere until that is restored. */
export function refuseOrphaned(reader: Reader, delivery: Delivery) {
  const { waitsFor: lower } = targetOf(reader, delivery);
  return lower?.decision === "discarded"
    ? refuse(
        "invalid_base_branch",
        `${delivery.id} is stacked on ${lower.id}, which was discarded. Run \`railyard restore ${lower.id}\`, or discard this too.`,
      )
    : undefined;
}
