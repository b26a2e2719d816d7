import type { RunView } from "@railyard/core/api";
import { t } from "../text/index.ts";

export const stepName = (stepId: string) => t.run.steps[stepId]?.name ?? stepId;

/** What a run is doing now, in a few words. */
export function liveStep({ status, steps }: Pick<RunView, "status" | "steps">) {
  const step = steps.at(-1);
  if (status !== "running" || !step) return t.status.run[status];
  return step.status === "running" ? (t.run.steps[step.stepId]?.doing ?? step.stepId) : t.run.betweenSteps;
}

export const loopName = (loopId: string) => t.launch.loops[loopId] ?? loopId;
