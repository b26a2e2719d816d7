import { followRun } from "../delivery/follow-run.ts";
import { event } from "../events/event.ts";
import { asDelivered, deliveriesOf } from "../joint/shares.ts";
import { applyAddenda, reopenAddenda } from "../specs/addenda.ts";
import { saveSpec } from "../specs/backlog.ts";
import { afterRun } from "../specs/status.ts";
import { warningsWithUnread } from "../steering/record.ts";
import { resultsIn } from "../steps/results.ts";
import type { Transaction } from "../storage/store.ts";
import { listSome } from "../text/clip.ts";
import { succeeded } from "../verification/command.ts";
import { clearanceFor, proofFor, type Receipt } from "../verification/receipt.ts";
import { type Attempt, latestFact } from "./attempt.ts";
import { foremost, openParts } from "./family.ts";
import type { Frozen } from "./frozen.ts";
import { hasEnded, type Run } from "./run.ts";

/** Stores a run whose status has changed, and moves its delivery and its spec in the same transaction. */
export function moveRun(tx: Transaction, moved: Run, now: string): Run {
  const resumeAt = moved.status === "waiting" ? moved.resumeAt : null;
  const warnings = warningsWithUnread(tx, moved);
  const run = { ...moved, warnings, resumeAt, dismissed: false, endedAt: hasEnded(moved) ? now : null };
  const { id: runId, projectId } = run;
  tx.runs.put(run);
  const data = {
    status: run.status,
    reason: run.problem?.code ?? null,
    purpose: run.purpose,
    parentId: run.parentId ?? undefined,
  };
  tx.events.append(event("run.updated", now, { projectId, runId }, data));
  if (run.parentId !== null) {
    followParts(tx, run.parentId, now);
    return run;
  }

  const ended = hasEnded(run);
  if (ended && run.purpose === "work") {
    const worked = run.status === "succeeded";
    // A revision that fails leaves its specs with the work that they had.
    const delivered = deliveriesOf(tx, run).flatMap(({ head }) => head?.specIds ?? []);
    for (const spec of run.specIds.flatMap((id) => tx.specs.get(projectId, id) ?? [])) {
      if (worked) applyAddenda(tx, spec, runId);
      else reopenAddenda(tx, spec, [runId]);
      saveSpec(tx, afterRun(spec, runId, worked || delivered.includes(spec.id)), now);
    }
  }
  for (const seen of asDelivered(run)) followRun(tx, seen, ended, now);
  return run;
}

/** A run that has split waits when all its open parts do, for the reason of the first. Otherwise it is running. */
export function followParts(tx: Transaction, runId: string, now: string) {
  const run = tx.runs.get(runId);
  if (!run || hasEnded(run)) return;
  const open = openParts(tx, runId);
  const waiting = !run.cancelRequested && open.every(({ status }) => status === "waiting") ? foremost(open) : undefined;
  const problem = waiting?.problem
    ? { ...waiting.problem, message: `${waiting.part?.name}: ${waiting.problem.message}` }
    : null;
  const status = problem ? "waiting" : "running";
  if (status !== run.status || problem?.message !== run.problem?.message)
    moveRun(tx, { ...run, status, problem, resumeAt: null }, now);
}

/** A user's loop may go on after a rejection, and may change the code that a review or an approval was for. */
function outdatedJudgements(attempts: readonly Attempt[]) {
  const code = latestFact(attempts, "commit")?.code;
  return [...resultsIn(attempts).values()].flatMap(({ stepId, outcome, summary, judged }) => {
    if (!judged || code === undefined) return [];
    if (judged.what === "review" && outcome === "rejected")
      return {
        code: "review_overruled",
        message: `The review "${stepId}" rejected the work, and the loop went on. ${summary}`,
      };
    const message = `The code was changed after the ${judged.what} "${stepId}", which therefore does not cover all of it.`;
    return judged.code === code ? [] : { code: `changed_after_${judged.what}`, message };
  });
}

/**
 * What a graph's successful end amounts to. Whatever the graph did, a run succeeds only with a commit whose own tree
 * has a full, passing receipt. The two exceptions are labelled: a project without checks, and failures that a person has excused.
 * A run without a spec may also succeed with nothing to deliver.
 */
export function settle(
  given: Run,
  frozen: Pick<Frozen, "settings" | "proves" | "fork" | "specs">,
  attempts: Attempt[],
  receipts: Receipt[],
): Run {
  // A branch's files are verified with the rest, after the join.
  if (frozen.fork && !frozen.fork.isCandidate) return { ...given, status: "succeeded", problem: null };
  const isUnchanged =
    attempts.findLast(({ result }) => result?.problem || result?.facts?.commit)?.result?.problem?.code === "no_changes";
  if (isUnchanged && frozen.specs.length === 0 && frozen.proves === null)
    return { ...given, status: "succeeded", problem: null };

  const outdated = outdatedJudgements(attempts).filter(
    ({ message }) => !given.warnings.some((one) => one.message === message),
  );
  const run = { ...given, warnings: [...given.warnings, ...outdated] };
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
      "The project has no checks, so nothing was verified. Name some with `railyard init --check LINE`. " +
      `If this work brings its own, adopt them with \`railyard checks ${run.deliveryId}\`.` +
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
