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
    for (const record of handed) note(record);
    note({
      stepId,
      outcome: result.outcome,
      summary: result.summary,
      output: output ?? report ?? (feedback || review?.reply.summary || plan?.summary || ""),
      exitCode,
      score: review?.reply.score ?? null,
      visits: (results.get(stepId)?.visits ?? 0) + 1,
    });
  }
  return results;
}
