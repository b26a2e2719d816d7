import { decisionAfter } from "../delivery/delivery.ts";
import { event } from "../events/event.ts";
import { saveSpec } from "../specs/backlog.ts";
import { afterRun } from "../specs/status.ts";
import type { Transaction } from "../storage/store.ts";
import type { Command } from "../verification/command.ts";
import { proofFor, type Receipt } from "../verification/receipt.ts";
import { type Attempt, latestFact } from "./attempt.ts";
import { hasEnded, type Run } from "./run.ts";

/** Stores a run whose status has changed, and moves its delivery and its spec in the same transaction. */
export function moveRun(tx: Transaction, moved: Run, now: string): Run {
  const run = { ...moved, endedAt: hasEnded(moved) ? now : null };
  const { id: runId, projectId } = run;
  tx.runs.put(run);
  tx.events.append(
    event("run.updated", now, { projectId, runId }, { status: run.status, reason: run.problem?.code ?? null }),
  );

  const delivery = tx.deliveries.get(run.deliveryId);
  const decision = decisionAfter(tx.runs.ofDelivery(run.deliveryId));
  if (delivery && delivery.decision !== decision) {
    tx.deliveries.put({ ...delivery, decision, updatedAt: now });
    tx.events.append(event("delivery.updated", now, { projectId }, { deliveryId: delivery.id, decision }));
  }

  const spec = hasEnded(run) && tx.specs.get(projectId, run.specId);
  if (spec) saveSpec(tx, afterRun(spec, runId, run.status === "succeeded"), now);
  return run;
}

/**
 * What a graph's successful end amounts to. Whatever the graph did, a run succeeds only with a commit whose own tree
 * has a full, passing receipt, or in a project without checks, where it is labelled.
 */
export function settle(run: Run, checks: readonly Command[], attempts: Attempt[], receipts: Receipt[]): Run {
  const commit = latestFact(attempts, "commit");
  if (commit && proofFor(receipts, commit.tree, checks))
    return { ...run, status: "succeeded", problem: null, commit: commit.id, verifiedTree: commit.tree };
  if (commit && checks.length === 0) {
    const suggested = latestFact(attempts, "plan")?.suggestedChecks ?? [];
    const message =
      "The project has no checks, so nothing was verified. Name some with `railyard init --check LINE`." +
      (suggested.length > 0 ? ` The plan suggests: ${suggested.join("; ")}` : "");
    const warnings = [...run.warnings, { code: "unverified", message }];
    return { ...run, status: "succeeded", problem: null, commit: commit.id, warnings };
  }
  const problem = {
    code: "not_verified",
    message: "The loop ended without a commit whose tree passed the checks.",
    remedy: "Give the loop a verify step and a commit step after its last writer",
  };
  return { ...run, status: "failed", problem };
}
