import { totalCost, toUsd } from "../pricing/cost.ts";
import type { Reader } from "../storage/store.ts";
import { clip, firstLine } from "../text/clip.ts";
import { type Attempt, latestSnapshot } from "./attempt.ts";
import type { Run } from "./run.ts";
import type { RunView, StepView } from "./view-schema.ts";

function viewStep({ fence, stepId, result, startedAt, endedAt }: Attempt): StepView {
  const step = { attempt: fence, stepId, startedAt, endedAt };
  if (!result) return { ...step, status: "running", outcome: null, summary: null };
  const brief = (text: string) => clip(firstLine(text), 200);
  if (result.kind === "outcome")
    return {
      ...step,
      status: result.problem ? "failed" : "ok",
      outcome: result.outcome,
      summary: brief(result.summary),
    };
  const status = result.kind === "wait" ? "waiting" : "failed";
  return { ...step, status, outcome: result.problem.code, summary: brief(result.problem.message) };
}

function explain({ id, status, problem, branch, baseCommit, verifiedTree }: Run) {
  if (status === "succeeded")
    return {
      message: `${verifiedTree ? "A verified" : "An unverified"} commit waits on ${branch}.`,
      next: `Read it with \`git diff ${baseCommit.slice(0, 10)} ${branch}\`, then merge or push the branch.`,
    };
  if (!problem) return { message: null, next: null };
  const whileWaiting: Record<string, string> = {
    question: `Answer with \`railyard answer ${id} "…"\`.`,
    approval: `Approve with \`railyard answer ${id} --approve\`, or say what to change with \`railyard answer ${id} "…"\`.`,
    budget: `Raise the limit with \`railyard resume ${id} --max-cost USD\`.`,
  };
  const resume = problem.remedy
    ? `${problem.remedy}, then run \`railyard resume ${id}\`.`
    : `To go on from where it stopped, run \`railyard resume ${id}\`.`;
  return { message: problem.message, next: (status === "waiting" && whileWaiting[problem.code]) || resume };
}

export function viewRun(reader: Reader, run: Run): RunView {
  const { id, problem, fence: _fence, cancelRequested: _cancelRequested, maxMicroUsd, ...shown } = run;
  const attempts = reader.attempts.of(id);
  const calls = reader.calls.of(id);
  const checks = reader.receipts.of(id).at(-1)?.checks ?? [];
  return {
    runId: id,
    ...shown,
    reason: problem?.code ?? null,
    ...explain(run),
    decision: reader.deliveries.get(run.deliveryId)?.decision ?? "building",
    branch: run.worktree === null ? null : run.branch,
    snapshot: latestSnapshot(attempts)?.ref ?? null,
    cost: totalCost(calls),
    maxCostUsd: maxMicroUsd === null ? null : toUsd(maxMicroUsd),
    billing: calls.at(-1)?.billing ?? null,
    checks: checks.map(({ run: line, exitCode, timedOut, durationMs }) => ({
      run: line,
      exitCode,
      timedOut,
      durationMs,
    })),
    steps: attempts.map(viewStep),
  };
}
