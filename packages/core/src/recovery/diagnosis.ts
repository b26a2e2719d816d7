import { runOverrun } from "../budgets/run-limits.ts";
import { isSettling } from "../delivery/delivery.ts";
import { type Attempt, latestSnapshot } from "../runs/attempt.ts";
import { isExcusable, trailOf } from "../runs/decide.ts";
import { familyCalls } from "../runs/family.ts";
import { refuseOvertaken, withRewind } from "../runs/resume.ts";
import { forecastSteps, MAX_EDITED_FILES, withResolution } from "../runs/resumption.ts";
import { hasEnded, isAtRest } from "../runs/run.ts";
import { reviewOf } from "../steps/review.ts";
import type { Reader } from "../storage/store.ts";
import { clipStart } from "../text/clip.ts";
import { isOfWork, proofFor } from "../verification/receipt.ts";
import type { Diagnosis } from "./diagnosis-schema.ts";
import { wasCutShort } from "./patience.ts";
import { causeOf, recommend } from "./policy.ts";
import { isPending } from "./repair.ts";
import { isSameFailure, MAX_ERROR_CHARACTERS } from "./same-failure.ts";
import { type Files, refuseLostWorktree, type RunRecord, type Scene } from "./scene.ts";

const hasFailed = ({ result }: Attempt) => causeOf(result?.problem?.code) !== null;

/** Null unless the run stopped at a failure. */
function repeatsOf(trail: readonly Attempt[]) {
  const last = trail.at(-1);
  if (!last || !hasFailed(last)) return null;
  return trail.filter(
    ({ stepId, result }) => stepId === last.stepId && isSameFailure(result?.problem, last.result?.problem),
  ).length;
}

function validityOf(
  { frozen, attempts, receipts, messageCount }: RunRecord,
  files: Files | null,
): Diagnosis["evidence"] {
  const judge = (exists: boolean, absent: string, holds: (files: Files) => boolean, yes: string, no: string) => {
    if (!exists) return { valid: false, reason: absent };
    if (!files) return { valid: null, reason: "The worktree is in use or gone, so there is nothing to compare." };
    return holds(files) ? { valid: true, reason: yes } : { valid: false, reason: no };
  };
  const reviewed = attempts.findLast(({ result }) => result?.facts?.review);
  const step = frozen.loop.steps.find(({ id }) => id === reviewed?.stepId);
  const ranOnThese = receipts.some((receipt) => receipt.tree === files?.tree && isOfWork(receipt));
  return {
    checks: judge(
      receipts.length > 0,
      "No check has run.",
      ({ tree }) => proofFor(receipts, tree, frozen.settings.checks) !== undefined,
      "These files have passed the checks.",
      ranOnThese ? "These files did not pass the checks." : "The files have changed since the checks ran.",
    ),
    review: judge(
      step !== undefined,
      "There has been no review.",
      ({ fingerprint }) =>
        step !== undefined &&
        reviewOf({ step, history: attempts, forced: false, messageCount }, fingerprint).earlier !== undefined,
      "This code has been reviewed, and that is not paid for again.",
      "The code, the answers or the messages have changed since the review.",
    ),
  };
}

function scopeLostFor(reader: Reader, scene: Scene, files: Files | null) {
  const { run, frozen } = scene;
  if (!isAtRest(run) || run.status === "succeeded") return null;
  const overtaken = hasEnded(run) ? refuseOvertaken(run, frozen, reader) : undefined;
  if (overtaken?.code === "runtime_not_resumable") return overtaken.message;
  return (files || scene.isAdrift ? undefined : refuseLostWorktree(scene))?.message ?? null;
}

function resumePhaseOf(record: RunRecord, files: Files | null) {
  const plain = { approved: false, renews: record.run.status === "failed" };
  const attempts = withResolution(record, withRewind(record, files, plain, []));
  return forecastSteps({ ...record, attempts }, files)[0]?.stepId ?? null;
}

/** Changes nothing and calls no model. */
export function diagnose(reader: Reader, scene: Scene, files: Files | null): Diagnosis {
  const { run, frozen, attempts } = scene;
  const trail = trailOf(frozen.loop, attempts);
  const delivery = reader.deliveries.get(run.deliveryId);
  const scopeLost = scopeLostFor(reader, scene, files);
  const repeatFailureCount = repeatsOf(trail);
  const succeeded = ({ result }: Attempt) => result?.kind === "outcome" && !result.problem;
  const resumable = isAtRest(run) && run.status !== "succeeded" && scopeLost === null;
  const isOutage = run.problem?.code === "interrupted" && run.resumeAt !== null;
  return {
    runId: run.id,
    status: run.status,
    ...recommend({
      run,
      scopeLost,
      repeatFailureCount,
      unsettled: delivery !== undefined && (isSettling(delivery) || delivery.decision === "pr_failed"),
      repairing: reader.repairs.of(run.id).some(isPending),
      interrupted: wasCutShort(trail.at(-1)),
      excusable: resumable && isExcusable(run, frozen, attempts),
      raise: runOverrun(run, familyCalls(reader, run))?.raise,
    }),
    cause: isOutage ? "provider" : causeOf(run.problem?.code),
    message: run.problem ? clipStart(run.problem.message, MAX_ERROR_CHARACTERS) : null,
    scope: {
      available: scopeLost === null,
      repositoryId: run.repositoryId,
      worktree: run.worktree,
      branch: run.hasBranch ? run.branch : null,
      snapshot: latestSnapshot(attempts)?.ref ?? null,
      editedFiles: files?.edited.slice(0, MAX_EDITED_FILES) ?? [],
    },
    completedSteps: [...new Map(trail.map((one) => [one.stepId, one])).values()]
      .filter(succeeded)
      .map(({ stepId }) => stepId),
    failures: attempts
      .filter((attempt) => hasFailed(attempt) || attempt.result?.problem?.code === "interrupted")
      .slice(-8)
      .flatMap(({ fence: attempt, stepId, result, endedAt }) => {
        const problem = result?.problem;
        return problem
          ? { attempt, stepId, code: problem.code, error: clipStart(problem.message, MAX_ERROR_CHARACTERS), endedAt }
          : [];
      }),
    repeatFailureCount,
    evidence: validityOf(scene, files),
    resumePhase: resumable ? resumePhaseOf(scene, files) : null,
  };
}
