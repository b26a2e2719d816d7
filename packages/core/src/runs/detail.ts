import { runOverrun } from "../budgets/run-limits.ts";
import { END, endConfigSchema } from "../loops/loop.ts";
import { totalCost } from "../pricing/cost.ts";
import { describeLead } from "../races/standing.ts";
import type { Reader } from "../storage/store.ts";
import { isOfWork } from "../verification/receipt.ts";
import { latestFact, standingReview } from "./attempt.ts";
import { callsWithParts, familyCalls } from "./family.ts";
import type { Run } from "./run.ts";
import type { RunDetail } from "./view-schema.ts";
import { viewRun, viewStep } from "./view.ts";

export function detailOf(reader: Reader, run: Run): RunDetail {
  const attempts = reader.attempts.of(run.id);
  const calls = callsWithParts(reader, run);
  const receipts = reader.receipts.of(run.id);
  const { steps: all, edges } = reader.runs.frozen(run.id).loop;
  // A strong twin is shown once it has had to step in.
  const isIdle = (id: string) =>
    all.some(({ rescue }) => rescue === id) && !attempts.some(({ stepId }) => stepId === id);
  const steps = all.filter(({ id }) => !isIdle(id));
  const rescues = steps.flatMap(({ id, rescue }) =>
    rescue && !isIdle(rescue) ? { from: id, on: "fails", to: rescue } : [],
  );
  const ranking = latestFact(attempts, "ranking");
  return {
    ...viewRun(reader, run),
    plan: latestFact(attempts, "plan") ?? null,
    review: standingReview(attempts) ?? null,
    receipts: receipts.filter(isOfWork),
    comparisons: receipts.filter((receipt) => !isOfWork(receipt) && receipt.kind !== "cross"),
    examination: latestFact(attempts, "examination") ?? null,
    calls,
    suggestedLimits: runOverrun(run, familyCalls(reader, run))?.suggested ?? {},
    graph: {
      steps: steps.map(({ id, kind, title, config }) => ({
        id,
        kind,
        title: title ?? null,
        ends: kind === END ? endConfigSchema.parse(config).outcome : null,
      })),
      edges: [...edges.filter(({ from }) => !isIdle(from)), ...rescues],
    },
    race: ranking ? { ranking, why: describeLead(ranking), chosen: latestFact(attempts, "chosen") ?? null } : null,
    story: attempts.map((attempt) => ({
      ...viewStep(attempt),
      attemptId: attempt.id,
      kind: steps.find(({ id }) => id === attempt.stepId)?.kind ?? "",
      problem: attempt.result?.problem ?? null,
      report: attempt.result?.facts?.report ?? null,
      output: attempt.result?.facts?.output ?? null,
      plan: attempt.result?.facts?.plan ?? null,
      review: attempt.result?.facts?.review?.reply ?? null,
      answer: attempt.resolution?.answer ?? null,
      cost: totalCost(calls.filter(({ attemptId }) => attemptId === attempt.id)),
    })),
  };
}
