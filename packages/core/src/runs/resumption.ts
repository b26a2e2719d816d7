import { START, type Step } from "../loops/loop.ts";
import type { Files, RunRecord } from "../recovery/scene.ts";
import { type Outlook, outcome, precedents, type StepKind } from "../steps/context.ts";
import { stepKinds } from "../steps/registry.ts";
import { type Attempt, interruption, type Resolution } from "./attempt.ts";
import { decide, trailOf } from "./decide.ts";
import type { Resumption } from "./view-schema.ts";

export const MAX_EDITED_FILES = 200;
const MAX_FORECAST_STEPS = 40;

/** The attempts, with a person's word attached where the engine looks for it. */
export function withResolution({ frozen: { loop }, attempts }: RunRecord, resolution: Resolution) {
  const trail = trailOf(loop, attempts);
  const last = trail.at(-1);
  // A repeated set-up drops out of the trail once it has succeeded, so where to go after it is kept on the attempt before.
  const before = loop.steps.some(({ id, kind }) => id === last?.stepId && kind === START) ? trail.at(-2) : undefined;
  return attempts.map((attempt): Attempt => {
    if (attempt === last) return { ...attempt, resolution: before ? { ...resolution, from: undefined } : resolution };
    return attempt === before && resolution.from
      ? { ...attempt, resolution: { ...resolution, answer: attempt.resolution?.answer } }
      : attempt;
  });
}

function whyItRuns({ step, history, forced, retried, files }: Outlook, kind: StepKind, edited: boolean) {
  const last = history.findLast(({ stepId }) => stepId === step.id);
  if (forced) return "It was invalidated.";
  if (!last) return "It has not run yet.";
  if (step.kind === START && !retried) return "Tear-down has undone the set-up.";
  if (kind.judges && edited) return "The files were edited after the run stopped.";
  if (retried) return "The run stopped in it.";
  if (last.result?.problem) return "It failed last time.";
  return files && !edited ? "It follows a step that runs again." : "The files will have changed since it ran.";
}

const imagined = (step: Step, name: string, history: readonly Attempt[]): Attempt => ({
  id: "",
  runId: "",
  stepId: step.id,
  fence: history.length + 1,
  result: outcome(name, ""),
  resolution: null,
  worker: null,
  pid: null,
  sessionId: null,
  guard: null,
  snapshot: null,
  startedAt: "",
  endedAt: "",
});

/** Plays the run forward with the engine's own rules, supposing that each step that does work succeeds. */
export function forecastSteps(
  { frozen, attempts, receipts, messageCount }: RunRecord,
  standing: Files | null,
): Resumption["steps"] {
  const steps: Resumption["steps"] = [];
  const history = attempts.map((attempt): Attempt => ({ ...attempt, result: attempt.result ?? interruption }));
  let files = standing;
  while (steps.length < MAX_FORECAST_STEPS) {
    const next = decide({ loop: frozen.loop, cancelRequested: false, attempts: history });
    const step = next.kind === "ready" ? next.steps[0] : undefined;
    const kind = step && stepKinds.get(step.kind);
    if (!step || !kind) break;
    const config = kind.config.parse(step.config);
    const outlook = {
      frozen,
      step,
      history,
      receipts,
      files,
      messageCount,
      ...precedents(frozen.loop, history, step.id),
    };
    const { reuses, waits, changesFiles, outcome: expected } = kind.forecast?.(outlook, config) ?? {};
    const why = waits ?? reuses ?? whyItRuns(outlook, kind, Boolean(files?.edited.length));
    const action = waits ? "waits" : reuses ? "reuses" : "runs";
    steps.push({ stepId: step.id, action, paid: action === "runs" && kind.paid === true, why });
    if (waits) break;
    if (changesFiles) files = null;
    history.push(imagined(step, expected ?? kind.outcomes(config)[0] ?? "", history));
  }
  return steps;
}
