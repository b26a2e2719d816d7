import { refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import type { Warning } from "../runs/problem.ts";
import type { Run } from "../runs/run.ts";
import { reopenAddenda } from "../specs/addenda.ts";
import { saveSpec } from "../specs/backlog.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { type Delivery, implementationOutcome, isTerminal } from "./delivery.ts";
import { mayGoOnAlone, proofOf } from "./findings.ts";

const MAX_WARNINGS = 20;

export function findDelivery(reader: Reader, { deliveryId, projectId }: { deliveryId: string; projectId?: string }) {
  // A run's id will do for its delivery's.
  const delivery = reader.deliveries.get(reader.runs.get(deliveryId)?.deliveryId ?? deliveryId);
  return delivery && (projectId === undefined || delivery.projectId === projectId)
    ? delivery
    : refuse("delivery_not_found", `There is no delivery ${deliveryId}. \`railyard deliveries\` lists them.`);
}

/** The runs that do a delivery's work, as against those that only verify a commit. */
export const workOf = (reader: Reader, deliveryId: string) =>
  reader.runs.ofDelivery(deliveryId).filter((run) => run.purpose === "work");

/** The runs of this generation and all before it. */
export const lineageRuns = (reader: Reader, { rootId, generation }: Delivery) =>
  reader.deliveries
    .lineage(rootId)
    .filter((other) => other.generation <= generation)
    .flatMap(({ id }) => reader.runs.ofDelivery(id));

/** Its pull request was someone else's to begin with. */
export const isBorrowed = (reader: Reader, { rootId }: Delivery) =>
  reader.deliveries.get(rootId)?.continuation === true;

/** One pull request has at most one undecided delivery. */
export function refuseHeld(reader: Reader, projectId: string, url: string | undefined) {
  const holder = url && reader.deliveries.undecided(projectId).find(({ pullRequest }) => pullRequest?.url === url);
  return holder
    ? refuse("pr_decision_pending", `${holder.id} already has that pull request. Use \`railyard revise ${holder.id}\`.`)
    : undefined;
}

export const withWarning = (delivery: Delivery, warning: Warning): Delivery => ({
  ...delivery,
  warnings: [...delivery.warnings.filter(({ message }) => message !== warning.message), warning].slice(-MAX_WARNINGS),
});

/** Moves the specs that this lineage still owns. A later launch of one has taken it over. */
function moveSpecs(tx: Transaction, delivery: Delivery, now: string) {
  const { decision, head, continuation, projectId } = delivery;
  if (decision === "superseded" || (decision === "discarded" && continuation)) return;
  const runIds = lineageRuns(tx, delivery).map(({ id }) => id);
  for (const specId of decision === "merged" ? (head?.specIds ?? []) : delivery.specIds) {
    const spec = tx.specs.get(projectId, specId);
    if (!spec || !runIds.includes(spec.ownerRunId ?? "")) continue;
    if (decision === "discarded") reopenAddenda(tx, spec, runIds);
    if (spec.status === "on_review" || (spec.status === "todo" && decision === "completed"))
      saveSpec(tx, { ...spec, status: decision === "discarded" ? "todo" : "done" }, now);
  }
}

/** A request holds for the delivery that the agent saw, and until anyone begins that move. */
const requestAfter = (before: Delivery | undefined, { request, decision, baseBranch, head, lease }: Delivery) =>
  before?.decision === decision &&
  before.baseBranch === baseBranch &&
  request?.commit === (head?.commit ?? null) &&
  lease?.move !== request.move
    ? request
    : null;

/** The one place where a delivery is written. A terminal decision moves its specs in the same transaction, and is final. */
export function saveDelivery(tx: Transaction, changed: Delivery, now: string): Delivery {
  const before = tx.deliveries.get(changed.id);
  const moved = before !== undefined && before.decision !== changed.decision;
  if (moved && isTerminal(before.decision)) throw new Error(`${changed.id} is ${before.decision}, which is final`);
  const ends = moved && isTerminal(changed.decision);
  const delivery: Delivery = {
    ...changed,
    version: (before?.version ?? 0) + 1,
    updatedAt: now,
    request: requestAfter(before, changed),
    priorDecision: ends ? before.decision : changed.priorDecision,
    untidy: changed.untidy || (moved && changed.decision !== "building"),
  };
  tx.deliveries.put(delivery);
  const { id: deliveryId, projectId, decision, version, railIndex } = delivery;
  tx.events.append(event("delivery.updated", now, { projectId }, { deliveryId, decision, version, railIndex }));
  if (ends) moveSpecs(tx, delivery, now);
  return delivery;
}

function afterProof(delivery: Delivery, run: Run): Delivery {
  const { head } = delivery;
  if (head?.proof !== "pending" || head.commit !== run.baseCommit || run.status === "cancelled") return delivery;
  if (run.status === "succeeded") return { ...delivery, head: { ...head, runId: run.id, proof: proofOf(run) } };
  const message = `${head.commit.slice(0, 7)}, which someone else pushed, does not pass. ${run.problem?.message}`;
  return {
    ...delivery,
    head: { ...head, runId: run.id, proof: "failed" },
    failure: { code: "head_failed", message, blocked: true },
  };
}

function afterWork(reader: Reader, delivery: Delivery, run: Run): Delivery {
  const runs = workOf(reader, delivery.id);
  const { settings, brief } = reader.runs.frozen(run.id);
  let { head, failure, baseCommit, watch } = delivery;
  if (run.status === "succeeded" && run.commit !== null && run.branch !== null) {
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
  const next = { ...delivery, head, failure, baseCommit, watch };
  const outcome = implementationOutcome(runs);
  // A resumed run remembers where the delivery stood, in case that it fails again.
  const priorDecision = delivery.decision === "building" ? delivery.priorDecision : delivery.decision;
  if (outcome === "running") return { ...next, decision: "building", priorDecision };
  if (outcome !== "failed" && !head) return { ...next, decision: "no_changes" };
  if (outcome !== "failed")
    return delivery.pullRequest || (settings.openPullRequest && mayGoOnAlone(head, lineageRuns(reader, delivery)))
      ? { ...next, lease: { move: "deliver", token: run.id } }
      : { ...next, decision: "on_review" };
  // A revision that fails takes nothing away: the delivery stands where the one that it superseded stood.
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

/**
 * The branch that a delivery goes into, on the remote and here. Once the one that it is stacked on has merged, that is
 * where that one went.
 */
export function targetOf(
  reader: Reader,
  delivery: Delivery,
): { branch: string; local: string; waitsFor: Delivery | null } {
  const lower = delivery.stackedOnId === null ? undefined : reader.deliveries.lineage(delivery.stackedOnId).at(-1);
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
