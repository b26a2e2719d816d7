import { siblingsOf } from "../joint/siblings.ts";
import type { Run } from "../runs/run.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { type Delivery, implementationOutcome } from "./delivery.ts";
import { mayGoOnAlone, proofOf } from "./findings.ts";
import { lineageRuns, saveDelivery, workOf } from "./record.ts";

function afterProof(delivery: Delivery, run: Run): Delivery {
  const { head } = delivery;
  // Work that was made without checks is verified once the project has adopted some.
  const isOwn = head?.proof === "unverified" || delivery.failure?.code === "checks_failed";
  if (!head || (head.proof !== "pending" && !isOwn) || head.commit !== run.baseCommit || run.status === "cancelled")
    return delivery;
  if (run.status === "succeeded") {
    const failure = delivery.failure?.code === "checks_failed" ? null : delivery.failure;
    return { ...delivery, failure, head: { ...head, runId: run.id, proof: proofOf(run) } };
  }
  const message = `${head.commit.slice(0, 7)}${isOwn ? "" : ", which someone else pushed,"} does not pass. ${run.problem?.message}`;
  return {
    ...delivery,
    head: { ...head, runId: run.id, proof: "failed" },
    failure: { code: isOwn ? "checks_failed" : "head_failed", message, blocked: true },
  };
}

function afterWork(reader: Reader, delivery: Delivery, run: Run): Delivery {
  const runs = workOf(reader, delivery.id);
  const { settings, brief, merge } = reader.runs.frozen(run.id);
  let { head, failure, baseCommit, watch } = delivery;
  // A run over several repositories may leave one as it was. Work that is there already then gets its receipt.
  const isUntouched = !head && run.commit === run.baseCommit;
  if (run.status === "succeeded" && isUntouched) baseCommit = run.baseCommit;
  else if (run.status === "succeeded" && run.commit !== null && run.branch !== null) {
    const specIds = [...new Set([...(head?.specIds ?? []), ...run.specIds])];
    head = {
      commit: run.commit,
      branch: run.branch,
      runId: run.id,
      specIds,
      proof: proofOf(run),
    };
    failure = null;
    const given = new Set(brief.followUp?.comments.map(({ id }) => id));
    watch = { ...watch, openComments: watch.openComments.filter(({ id }) => !given.has(id)) };
    baseCommit = run.newBase ?? baseCommit;
  }
  // One with a pull request moves when that has been retargeted.
  const footing = head?.runId === run.id && !delivery.pullRequest ? merge?.onto : undefined;
  const next = { ...delivery, ...footing, head, failure, baseCommit, watch };
  const outcome = implementationOutcome(runs);
  // A resumed run remembers where the delivery stood, in case that it fails again.
  const priorDecision = delivery.decision === "building" ? delivery.priorDecision : delivery.decision;
  if (outcome === "running") return { ...next, decision: "building", priorDecision };
  if (outcome !== "failed" && !head) return { ...next, decision: "no_changes" };
  if (outcome !== "failed")
    return delivery.pullRequest || (settings.openPullRequest && mayGoOnAlone(head, lineageRuns(reader, delivery)))
      ? { ...next, lease: { move: "deliver", token: `${run.id} ${delivery.id}` } }
      : { ...next, decision: "on_review" };
  // A revision that fails takes nothing away: the delivery stands where the one that it superseded stood.
  const hadWork = head || siblingsOf(reader, delivery).some((sibling) => sibling.head);
  if (hadWork && delivery.generation > 1 && !head) return { ...next, decision: "no_changes" };
  if (head && delivery.priorDecision) return { ...next, decision: delivery.priorDecision };
  const unchanged = runs.every(({ problem }) => problem?.code === "no_changes");
  return { ...next, decision: unchanged ? "no_changes" : "implementation_failed" };
}

/** Brings a delivery up to date with a change in one of its runs. */
export function followRun(tx: Transaction, run: Run, ended: boolean, now: string) {
  const delivery = tx.deliveries.get(run.deliveryId);
  if (!delivery) return;
  if (run.purpose === "proof") {
    if (ended) saveDelivery(tx, { ...afterProof(delivery, run), untidy: true }, now);
  } else if (ended || delivery.decision !== "building") {
    saveDelivery(tx, afterWork(tx, delivery, run), now);
  }
}
