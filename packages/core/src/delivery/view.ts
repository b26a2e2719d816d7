import {
  isAccepted,
  judgeOthersFirst,
  letsGo,
  openSiblings,
  partsOf,
  refuseIntegrated,
  repositoryNameOf,
} from "../joint/siblings.ts";
import { viewRun } from "../runs/view.ts";
import type { Reader } from "../storage/store.ts";
import { type Delivery, implementationOutcome, isTerminal } from "./delivery.ts";
import { nextStepFor } from "./next-step.ts";
import { workOf } from "./record.ts";
import { driftOf } from "./stack.ts";
import { legalActions, legalMoves } from "./table.ts";
import type { DeliveryView } from "./view-schema.ts";

function deliveryOutcome({ decision, failure, head, specIds, pullRequest }: Delivery): DeliveryView["deliveryOutcome"] {
  if (decision === "building") return "pending";
  if (decision === "no_changes" || decision === "completed") return "no_changes";
  if (!head) return "not_started";
  if (failure && decision !== "merged") return failure.blocked ? "blocked" : "retryable_failure";
  if (head.specIds.length < specIds.length) return "partial";
  return pullRequest || decision === "merged" ? "delivered" : "ready";
}

function prState({ pullRequest, remote, head }: Delivery): DeliveryView["prState"] {
  if (pullRequest) return "pr-created";
  if (remote.commit !== null) return "pushed";
  return head ? "local-only" : "none";
}

function nextSibling(reader: Reader, delivery: Delivery) {
  const [open] = isAccepted(delivery) ? openSiblings(reader, delivery) : [];
  return open
    ? `The spec is done once ${repositoryNameOf(reader, open)} is in too. See \`railyard review ${open.id}\`.`
    : null;
}

/** Outcomes and legal actions are derived here, and stored nowhere. */
export function viewDelivery(reader: Reader, delivery: Delivery): DeliveryView {
  const { id, lease, untidy: _untidy, flags: _flags, priorDecision: _prior, watch, jointRootIds, ...shown } = delivery;
  const runs = workOf(reader, id);
  const drift = isTerminal(delivery.decision) ? null : driftOf(reader, delivery);
  const successor =
    delivery.decision === "superseded"
      ? reader.deliveries.lineage(delivery.rootId).find((one) => one.supersedesId === id)
      : undefined;
  return {
    deliveryId: id,
    ...shown,
    title:
      delivery.specIds.map((specId) => reader.specs.get(delivery.projectId, specId)?.title).join("; ") ||
      (workOf(reader, delivery.rootId)[0]?.title ?? ""),
    repositoryName: repositoryNameOf(reader, delivery),
    parentId: jointRootIds[0] ?? null,
    parts: partsOf(reader, delivery).map((part) => ({
      deliveryId: part.id,
      repositoryId: part.repositoryId,
      repositoryName: repositoryNameOf(reader, part),
      decision: part.decision,
      commit: part.head?.commit ?? null,
      prUrl: part.pullRequest?.url ?? null,
    })),
    implementationOutcome: implementationOutcome(runs),
    deliveryOutcome: deliveryOutcome(delivery),
    prState: prState(delivery),
    prUrl: delivery.pullRequest?.url ?? null,
    supersededById: successor?.id ?? null,
    busyWith: lease?.move ?? null,
    legalActions: legalActions(delivery).filter((action) => !letsGo(action) || !refuseIntegrated(reader, delivery)),
    legalMoves: legalMoves(delivery),
    openComments: watch.openComments,
    watchError: watch.error,
    nextLookAt: watch.nextAt,
    drift,
    next: successor
      ? `See ${successor.id}, which took its place.`
      : (judgeOthersFirst(reader, delivery) ?? nextStepFor(delivery, drift) ?? nextSibling(reader, delivery)),
    runs: runs.map((run) => viewRun(reader, run)),
  };
}
