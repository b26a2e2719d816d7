import { announceCallEnd } from "../budgets/call-end.ts";
import { changeQuota } from "../providers/availability.ts";
import type { Transaction } from "../storage/store.ts";
import type { StepResult } from "./attempt.ts";
import { holding } from "./reporter.ts";
import { stepEnded } from "./step-events.ts";

/** The step has acted on its agent's answer, although it reached no outcome. */
const VERDICTS_ON_ANSWERS = ["question", "invalid_reply", "no_progress"];

/** Ends an attempt and its calls. Answers that the step has not acted on are kept for its next attempt. */
export function closeAttempt(tx: Transaction, attemptId: string, result: StepResult, now: string) {
  const held = holding(tx, attemptId);
  if (!held) return;
  const { attempt, run } = held;
  tx.attempts.put({ ...attempt, result, guard: null, endedAt: now });
  for (const call of tx.calls.of(run.id).filter(({ status }) => status === "running")) {
    tx.calls.put({ ...call, status: "interrupted", endedAt: now });
    announceCallEnd(tx, call, now);
  }
  const refused = tx.turns.of(run.id).findLast(({ answer }) => answer?.failure)?.agent;
  if (refused && result.kind === "wait" && result.problem.code === "quota" && result.until) {
    const { until, problem } = result;
    changeQuota(tx, refused, now, ({ heldUntil }) => ({
      heldUntil: heldUntil && heldUntil > until ? heldUntil : until,
      message: problem.message,
    }));
  }
  const actedOn = result.kind === "outcome" || VERDICTS_ON_ANSWERS.includes(result.problem.code);
  for (const { callId, stepId, answer } of tx.turns.of(run.id))
    if (stepId === attempt.stepId && (actedOn || !answer || answer.failure)) tx.turns.remove(callId);
  tx.events.append(stepEnded(run, attempt, result, now));
}
