import type { Attempt, StepRecord } from "../runs/attempt.ts";

/** Each step's latest result, the most recent last, with those that were handed over from other runs of the family. */
export function resultsIn(history: readonly Attempt[]) {
  const results = new Map<string, StepRecord>();
  function note(record: StepRecord) {
    results.delete(record.stepId);
    results.set(record.stepId, record);
  }
  for (const { stepId, result } of history) {
    if (result?.kind !== "outcome") continue;
    const { output, report, feedback, review, plan, exitCode = null, results: handed = [] } = result.facts ?? {};
    const { approvedCode, isCut } = result.facts ?? {};
    for (const record of handed) note(record);
    const earlier = results.get(stepId);
    const approval = approvedCode === undefined ? earlier?.judged : { what: "approval" as const, code: approvedCode };
    note({
      stepId,
      outcome: result.outcome,
      summary: result.summary,
      output: output ?? report ?? (feedback || review?.reply.summary || plan?.summary || ""),
      exitCode,
      score: review?.reply.score ?? null,
      visits: (earlier?.visits ?? 0) + 1,
      isCut,
      judged: review ? { what: "review", code: review.code } : approval,
    });
  }
  return results;
}
