import { runOverrun } from "../budgets/run-limits.ts";
import { type Delivery, isTerminal } from "../delivery/delivery.ts";
import { nextStepFor } from "../delivery/next-step.ts";
import { driftOf } from "../delivery/stack.ts";
import { changesUnchecked, seenFrom } from "../joint/shares.ts";
import { judgeOthersFirst } from "../joint/siblings.ts";
import { addUsage, type Call, tokensIn } from "../pricing/call.ts";
import { totalCost, toUsd } from "../pricing/cost.ts";
import type { Reader } from "../storage/store.ts";
import { whileTakenOver } from "../terminals/hold.ts";
import { clip, firstLine } from "../text/clip.ts";
import { summarize } from "../verification/command.ts";
import { latestOfWork } from "../verification/receipt.ts";
import { type Attempt, latestSnapshot, outcomeOf, statusOf } from "./attempt.ts";
import { isExcusable } from "./decide.ts";
import { callsWithParts, currentParts, familyCalls, foremost } from "./family.ts";
import type { Run } from "./run.ts";
import { strongRepairIn } from "./strong.ts";
import type { RunView, StepView } from "./view-schema.ts";

export function viewStep({ fence, stepId, result, worker, startedAt, endedAt }: Attempt): StepView {
  const step = { attempt: fence, stepId, worker, startedAt, endedAt };
  if (!result) return { ...step, status: "running", outcome: null, summary: null };
  const summary = clip(firstLine(result.kind === "outcome" ? result.summary : result.problem.message), 200);
  return { ...step, status: statusOf(result), outcome: outcomeOf(result), summary };
}

function explain(
  { id, status, problem, branch, commit, verifiedTree, overridden, resumeAt, parentId, takenOverAt }: Run,
  delivery: Delivery | undefined,
  afterwards: string | null,
  raise: string | undefined,
  excusable: boolean,
) {
  if (takenOverAt !== null) return whileTakenOver(id);
  if (status === "succeeded" && parentId !== null)
    return { message: "It has done its part.", next: `See \`railyard runs ${parentId}\`.` };
  if (status === "succeeded" && commit === null) return { message: "It changed nothing.", next: afterwards };
  if (status === "succeeded")
    return {
      message:
        delivery?.failure?.message ??
        `It made ${verifiedTree ? "a verified" : "an unverified"} commit on ${branch}${overridden ? ", over failures that the base has too" : ""}.`,
      next: afterwards,
    };
  if (problem && delivery && (isTerminal(delivery.decision) || delivery.decision === "no_changes"))
    return { message: problem.message, next: afterwards };
  if (problem && status === "queued")
    return { message: problem.message, next: `${problem.remedy}. It then starts by itself.` };
  if (!problem) return { message: null, next: null };
  if (resumeAt !== null) {
    const sooner = problem.remedy || `To try now, run \`railyard resume ${id}\``;
    return { message: problem.message, next: `It goes on by itself at ${resumeAt}. ${sooner}.` };
  }
  const whileWaiting: Record<string, string> = {
    question: `Answer with \`railyard answer ${id} "…"\`.`,
    approval: `Approve with \`railyard answer ${id} --approve\`, or ${problem.remedy || `say what to change with \`railyard answer ${id} "…"\``}.`,
    budget: `Go on with \`railyard resume ${id}${raise ? ` ${raise}` : ""}\`${raise ? ", or another limit" : ""}.`,
    provider_off: `${problem.remedy}. It then goes on by itself.`,
  };
  const resume = problem.remedy
    ? `${problem.remedy}, then run \`railyard resume ${id}\`.`
    : `To go on from where it stopped, run \`railyard resume ${id}\`.`;
  if (excusable)
    return {
      message: problem.message,
      next: `${resume} The base fails these checks too: to deliver all the same, add --over-old-failures.`,
    };
  return { message: problem.message, next: (status === "waiting" && whileWaiting[problem.code]) || resume };
}

const accountOf = ({ provider, billing }: Call) => `${provider} ${billing}`;

function viewShares(reader: Reader, run: Run): RunView["repositories"] {
  return run.shares.map(({ repositoryId, name, deliveryId }) => {
    const { baseCommit, commit, verifiedTree } = seenFrom(run, repositoryId);
    const delivery = deliveryId === null ? undefined : reader.deliveries.get(deliveryId);
    const standing = { verifiedTree, decision: delivery?.decision ?? null, prUrl: delivery?.pullRequest?.url ?? null };
    return { repositoryId, name, deliveryId, baseCommit, commit: commit === baseCommit ? null : commit, ...standing };
  });
}

export function viewRun(reader: Reader, given: Run): RunView {
  const whole = (given.shares.length > 0 && reader.runs.get(given.id)) || given;
  const seen = seenFrom(whole, given.repositoryId);
  // A delivery is shown its own repository's proof.
  const isPartlyVerified = given.baseCommit === whole.baseCommit && changesUnchecked(whole);
  const run = { ...seen, worktree: whole.worktree, verifiedTree: isPartlyVerified ? null : seen.verifiedTree };
  const {
    id,
    problem,
    fence: _fence,
    cancelRequested: _cancelRequested,
    newBase: _newBase,
    shares: _shares,
    hasBranch,
    maxMicroUsd,
    ...shown
  } = run;
  const delivery = reader.deliveries.get(run.deliveryId);
  const afterwards = delivery
    ? (judgeOthersFirst(reader, delivery) ?? nextStepFor(delivery, driftOf(reader, delivery)))
    : null;
  const attempts = reader.attempts.of(id);
  const calls = callsWithParts(reader, run);
  const parts = currentParts(reader, id, attempts);
  const partViews = parts.map((part) => viewRun(reader, part));
  const awaited = run.status === "waiting" ? foremost(parts.filter(({ status }) => status === "waiting")) : undefined;
  const raise = problem?.code === "budget" ? runOverrun(run, familyCalls(reader, run))?.raise : undefined;
  const receipt = latestOfWork(reader.receipts.of(id));
  const excusable = problem?.code === "checks_failed" && isExcusable(run, reader.runs.frozen(id), attempts);
  return {
    runId: id,
    ...shown,
    repositories: viewShares(reader, whole),
    reason: problem?.code ?? null,
    remedy: problem?.remedy || null,
    specId: run.specIds[0] ?? 0,
    ...explain(run, delivery, afterwards, raise, excusable),
    ...(awaited && !raise && { next: partViews.find(({ runId }) => runId === awaited.id)?.next ?? null }),
    waitsForPart: awaited?.id ?? null,
    parts: partViews.map(({ runId, part, provider, status, reason, message, cost, steps }) => ({
      name: part?.name ?? "",
      runId,
      provider,
      status,
      reason,
      message,
      cost,
      steps,
    })),
    strongRepair: receipt?.strongRepair || run.problem ? strongRepairIn(reader.runs.frozen(id), attempts, calls) : null,
    decision: delivery?.decision ?? "building",
    prUrl: delivery?.pullRequest?.url ?? null,
    branch: hasBranch ? run.branch : null,
    snapshot: latestSnapshot(attempts)?.ref ?? null,
    cost: totalCost(calls),
    maxCostUsd: maxMicroUsd === null ? null : toUsd(maxMicroUsd),
    billing: calls.at(-1)?.billing ?? null,
    spend: [...new Set(calls.map(accountOf))].map((account) => {
      const own = calls.filter((call) => accountOf(call) === account);
      const [{ provider, billing }] = own as [Call];
      return {
        provider,
        billing,
        cost: totalCost(own),
        tokens: tokensIn(addUsage(own.flatMap(({ usage }) => usage ?? []))),
      };
    }),
    checks: receipt?.checks.map(summarize) ?? [],
    excusable,
    steps: attempts.map(viewStep),
  };
}
