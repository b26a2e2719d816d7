import { refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { runsOf } from "../joint/shares.ts";
import { isAccepted, siblingsOf } from "../joint/siblings.ts";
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
  runsOf(reader, reader.deliveries.get(deliveryId)).filter((run) => run.purpose === "work");

/** The runs of this generation and all before it. */
export const lineageRuns = (reader: Reader, { rootId, generation }: Delivery) =>
  reader.deliveries
    .lineage(rootId)
    .filter((other) => other.generation <= generation)
    .flatMap((other) => runsOf(reader, other));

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
  const { decision, continuation, projectId } = delivery;
  if (decision === "superseded" || (decision === "discarded" && continuation)) return;
  // Work in several repositories is done when it is in all of them.
  const parts = [delivery, ...siblingsOf(tx, delivery)];
  if (decision !== "discarded" && !parts.every(isAccepted)) return;
  const merged = parts.filter((part) => part.decision === "merged");
  const runIds = parts.flatMap((part) => lineageRuns(tx, part)).map(({ id }) => id);
  const isMerged = decision !== "discarded" && merged.length > 0;
  for (const specId of isMerged ? merged.flatMap(({ head }) => head?.specIds ?? []) : delivery.specIds) {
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
  const from = moved ? before.decision : undefined;
  tx.events.append(event("delivery.updated", now, { projectId }, { deliveryId, decision, from, version, railIndex }));
  if (ends) moveSpecs(tx, delivery, now);
  return delivery;
}

/** What takes the place of a delivery that is superseded. */
export const nextGeneration = (old: Delivery, id: string, now: string): Delivery => ({
  ...old,
  id,
  generation: old.generation + 1,
  supersedesId: old.id,
  restoredFromId: null,
  decision: "building",
  priorDecision: old.decision,
  continuation: old.pullRequest !== null,
  untidy: false,
  warnings: [],
  createdAt: now,
});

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
