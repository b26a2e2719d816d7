import { refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { runsOf } from "../joint/shares.ts";
import { isAccepted, siblingsOf } from "../joint/siblings.ts";
import type { Warning } from "../runs/problem.ts";
import { reopenAddenda } from "../specs/addenda.ts";
import { saveSpec } from "../specs/backlog.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { type Delivery, isTerminal } from "./delivery.ts";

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
