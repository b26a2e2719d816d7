import { followRun } from "../delivery/record.ts";
import { event } from "../events/event.ts";
import { applyAddenda, reopenAddenda } from "../specs/addenda.ts";
import { saveSpec } from "../specs/backlog.ts";
import { afterRun } from "../specs/status.ts";
import { warningsWithUnread } from "../steering/record.ts";
import type { Transaction } from "../storage/store.ts";
import { listSome } from "../text/clip.ts";
import { succeeded } from "../verification/command.ts";
import { clearanceFor, proofFor, type Receipt } from "../verification/receipt.ts";
import { type Attempt, latestFact } from "./attempt.ts";
import type { Frozen } from "./frozen.ts";
import { hasEnded, type Run } from "./run.ts";

/** Stores a run whose status has changed, and moves its delivery and its spec in the same transaction. */
export function moveRun(tx: Transaction, moved: Run, now: string): Run {
  const resumeAt = moved.status === "waiting" ? moved.resumeAt : null;
  const warnings = warningsWithUnread(tx, moved);
  const run = { ...moved, warnings, resumeAt, dismissed: false, endedAt: hasEnded(moved) ? now : null };
  const { id: runId, projectId } = run;
  tx.runs.put(run);
  tx.events.append(
    event("run.updated", now, { projectId, runId }, { status: run.status, reason: run.problem?.code ?? null }),
  );

  const ended = hasEnded(run);
  if (ended && run.purpose === "work") {
    const worked = run.status === "succeeded";
    // A revision that fails leaves its specs with the work that they had.
    const delivered = tx.deliveries.get(run.deliveryId)?.head?.specIds ?? [];
    for (const spec of run.specIds.flatMap((id) => tx.specs.get(projectId, id) ?? [])) {
      if (worked) applyAddenda(tx, spec, runId);
      else reopenAddenda(tx, spec, [runId]);
      saveSpec(tx, afterRun(spec, runId, worked || delivered.includes(spec.id)), now);
    }
  }
  followRun(tx, run, ended, now);
  return run;
}

/**
 * What a graph's successful end amounts to. Whatever the graph did, a run succeeds only with a commit whose own tree
 * has a full, passing receipt. The two exceptions are labelled: a project without checks, and failures that a person has excused.
 */
export function settle(
  run: Run,
  frozen: Pick<Frozen, "settings" | "proves">,
  attempts: Attempt[],
  receipts: Receipt[],
): Run {
  const { checks } = frozen.settings;
  const commit = frozen.proves === null ? latestFact(attempts, "commit") : { id: run.baseCommit, tree: frozen.proves };
  if (commit && proofFor(receipts, commit.tree, checks))
    return { ...run, status: "succeeded", problem: null, commit: commit.id, verifiedTree: commit.tree };
  const excused = commit && clearanceFor(receipts, commit.tree, checks);
  if (excused) {
    const failures = excused.checks
      .filter((check) => !succeeded(check))
      .map(({ run: line, tests }) => `\`${line}\`${tests?.failures.length ? ` (${listSome(tests.failures)})` : ""}`);
    const message = `A person chose to deliver this although checks fail, as they do on the base: ${listSome(failures)}.`;
    const warnings = [...run.warnings, { code: "failures_overridden", message }];
    return { ...run, status: "succeeded", problem: null, commit: commit.id, overridden: true, warnings };
  }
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
    message:
      frozen.proves === null
        ? "The loop ended without a commit whose tree passed the checks."
        : "The checks pass only after changing the files.",
    remedy: "Give the loop a verify step and a commit step after its last writer",
  };
  return { ...run, status: "failed", problem };
}
