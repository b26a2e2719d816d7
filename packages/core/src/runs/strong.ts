import { isStrong, type Loop, type Step, stepIn } from "../loops/loop.ts";
import type { Call } from "../pricing/call.ts";
import { totalCost } from "../pricing/cost.ts";
import { isInterruption } from "../recovery/patience.ts";
import type { StrongRepair } from "../verification/strong-repair.ts";
import type { Attempt, StepResult } from "./attempt.ts";
import type { Frozen } from "./frozen.ts";

/** The agent was there, and what it gave cannot be used. */
export const OUTPUT_FAILURES = [
  "invalid_reply",
  "turn_limit",
  "no_progress",
  "provider_failed",
  "context_overflow",
  "agent_timeout",
  "agent_silent",
];

const ABSENCES = [
  "quota",
  "provider_off",
  "provider_login",
  "provider_unavailable",
  "provider_outage",
  "unknown_provider",
];

/** The strong repairer is not waited for, and not tried again. Only a step that was cut short goes on by itself. */
export function asFinal(step: Step, result: StepResult): StepResult {
  if (!isStrong(step) || result.kind === "outcome" || isInterruption(result)) return result;
  const { problem, facts } = result;
  if (problem.code === "agent_silent") return { kind: "stop", problem, facts };
  if (!ABSENCES.includes(problem.code) && problem.code !== "interrupted") return result;
  const message = `The work needs the strong repairer, which cannot be had. ${problem.message}`;
  const remedy = problem.remedy || "Wait until it is back, or mend the work in the worktree";
  return { kind: "stop", problem: { code: "repairer_unavailable", message, remedy }, facts };
}

const isByStrong = (loop: Loop, attempt: Attempt | undefined) => isStrong(stepIn(loop, attempt?.stepId));

/** Null for a run that has no strong repairer. */
export function strongRepairIn(
  { cast, loop }: Frozen,
  attempts: readonly Attempt[],
  calls: readonly Call[],
): StrongRepair | null {
  if (!cast.strong || !loop.steps.some(isStrong)) return null;
  const isStrongCall = ({ attemptId }: Call) =>
    isByStrong(
      loop,
      attempts.find(({ id }) => id === attemptId),
    );
  const tier = (own: Call[]) => ({
    agents: [...new Set(own.map(({ provider, model }) => (model ? `${provider}:${model}` : provider)))],
    calls: own.length,
    cost: totalCost(own),
  });
  const strong = calls.filter(isStrongCall);
  const before = attempts.slice(
    0,
    attempts.findIndex((attempt) => isByStrong(loop, attempt)),
  );
  const failure = strong.length > 0 ? before.findLast(({ result }) => result?.problem) : undefined;
  return {
    after: failure ? { stepId: failure.stepId, reason: failure.result?.problem?.code ?? "" } : null,
    cheap: tier(calls.filter((call) => !isStrongCall(call))),
    strong: tier(strong),
  };
}

/** Since the latest approval, the strong repairer has written and nobody else has. */
export function isApprovalCarried(loop: Loop, history: readonly Attempt[]) {
  const approved = history.findLastIndex(({ result }) => result?.facts?.approvedCode !== undefined);
  const since = history.slice(approved + 1);
  const writers = since.filter(({ result }) => result?.facts?.report !== undefined);
  const isEdited = since.some(({ resolution }) => resolution?.from !== undefined);
  return approved >= 0 && !isEdited && writers.length > 0 && writers.every((attempt) => isByStrong(loop, attempt));
}
