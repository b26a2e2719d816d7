import { runOverrun } from "../budgets/run-limits.ts";
import { END, endConfigSchema } from "../loops/loop.ts";
import { totalCost } from "../pricing/cost.ts";
import type { Reader } from "../storage/store.ts";
import { isOfWork } from "../verification/receipt.ts";
import { latestFact } from "./attempt.ts";
import type { Run } from "./run.ts";
import type { RunDetail } from "./view-schema.ts";
import { viewRun, viewStep } from "./view.ts";

export function detailOf(reader: Reader, run: Run): RunDetail {
  const attempts = reader.attempts.of(run.id);
  const calls = reader.calls.of(run.id);
  const receipts = reader.receipts.of(run.id);
  const { steps, edges } = reader.runs.frozen(run.id).loop;
  return {
    ...viewRun(reader, run),
    plan: latestFact(attempts, "plan") ?? null,
    review: latestFact(attempts, "review")?.reply ?? null,
    receipts: receipts.filter(isOfWork),
    comparisons: receipts.filter((receipt) => !isOfWork(receipt)),
    examination: latestFact(attempts, "examination") ?? null,
    calls,
    suggestedLimits: runOverrun(run, calls)?.suggested ?? {},
    graph: {
      steps: steps.map(({ id, kind, config }) => ({
        id,
        kind,
        ends: kind === END ? endConfigSchema.parse(config).outcome : null,
      })),
      edges,
    },
    story: attempts.map((attempt) => ({
      ...viewStep(attempt),
      attemptId: attempt.id,
      kind: steps.find(({ id }) => id === attempt.stepId)?.kind ?? "",
      problem: attempt.result?.problem ?? null,
      report: attempt.result?.facts?.report ?? null,
      plan: attempt.result?.facts?.plan ?? null,
      review: attempt.result?.facts?.review?.reply ?? null,
      answer: attempt.resolution?.answer ?? null,
      cost: totalCost(calls.filter(({ attemptId }) => attemptId === attempt.id)),
    })),
  };
}
