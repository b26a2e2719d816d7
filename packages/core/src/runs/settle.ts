import { resultsIn } from "../steps/results.ts";
import { listSome } from "../text/clip.ts";
import { succeeded } from "../verification/command.ts";
import { clearanceFor, proofFor, type Receipt } from "../verification/receipt.ts";
import { type Attempt, latestFact } from "./attempt.ts";
import type { Frozen } from "./frozen.ts";
import type { Run } from "./run.ts";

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
