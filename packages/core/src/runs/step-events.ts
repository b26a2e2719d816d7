import { event } from "../events/event.ts";
import { changesUnchecked } from "../joint/shares.ts";
import { type Step } from "../loops/loop.ts";
import type { Call } from "../pricing/call.ts";
import { isIncomplete, totalCost } from "../pricing/cost.ts";
import { clip } from "../text/clip.ts";
import { type Attempt, outcomeOf, statusOf, type StepResult } from "./attempt.ts";
import type { Frozen } from "./frozen.ts";
import type { Run } from "./run.ts";

const about = ({ projectId, id }: Run) => ({ projectId, runId: id });
const iterationsIn = (attempts: readonly Attempt[]) => attempts.filter(({ result }) => result?.facts?.verdict).length;
const clipped = (text: unknown, limit: number) => (typeof text === "string" ? clip(text, limit) : undefined);

export const loopStarted = (run: Run, { loop, cast }: Frozen, now: string) =>
  event("loop.started", now, about(run), {
    loopId: loop.id,
    steps: loop.steps.map(({ id, kind, title }) => ({ id, kind, title })),
    edges: loop.edges,
    provider: cast.lead.provider,
    model: cast.lead.model,
    iterationLimit: loop.limits?.maxIterations ?? null,
  });

export const stepStarted = (run: Run, { id, kind, title, config }: Step, earlier: readonly Attempt[], now: string) =>
  event("step.started", now, about(run), {
    stepId: id,
    attempt: run.fence,
    kind,
    title: title ?? id,
    iteration: iterationsIn(earlier) + 1,
    template: clipped(config.prompt ?? config.goal, 1000),
    command: clipped(config.run, 2000),
  });

export const stepEnded = (run: Run, { id, stepId, fence, startedAt }: Attempt, result: StepResult, now: string) =>
  event("step.ended", now, about(run), {
    stepId,
    attempt: fence,
    attemptId: id,
    outcome: outcomeOf(result),
    status: statusOf(result),
    durationMs: Date.parse(now) - Date.parse(startedAt),
    exitCode: result.facts?.exitCode,
    decision: result.facts?.verdict,
    reason: result.problem?.code ?? null,
  });

export const loopEnded = (run: Run, attempts: readonly Attempt[], calls: readonly Call[], now: string) =>
  event("loop.ended", now, about(run), {
    status: run.status,
    reason: run.problem?.code ?? null,
    verified: run.verifiedTree !== null && !changesUnchecked(run),
    attempts: attempts.length,
    iterations: iterationsIn(attempts),
    cost: totalCost(calls),
    costUncertain: calls.some(isIncomplete),
  });
