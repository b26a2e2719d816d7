import type { RunDetail, RunView } from "@railyard/core/api";
import { t } from "../text/index.ts";

export const stepName = (stepId: string) => t.run.steps[stepId]?.name ?? stepId;

/** With the title that its loop gives it. */
export const stepTitle = ({ graph }: RunDetail, stepId: string) =>
  graph.steps.find(({ id }) => id === stepId)?.title ?? stepName(stepId);

/** The times in which it has worked. Its parts work side by side, and count as one span. */
export function spansOf({ steps, parts }: RunView) {
  const all = parts.flatMap((part) => part.steps);
  const [startedAt] = all.map((step) => step.startedAt).toSorted();
  const ends = all.flatMap(({ endedAt }) => endedAt ?? []).toSorted();
  return startedAt
    ? [...steps, { startedAt, endedAt: ends.length < all.length ? null : (ends.at(-1) ?? null) }]
    : steps;
}

/** What a run is doing now, in a few words. */
export function liveStep({
  status,
  steps,
  parts = [],
}: Pick<RunView, "status" | "steps"> & Partial<Pick<RunView, "parts">>) {
  const open = parts.filter((part) => part.status === "running" || part.status === "queued");
  if (open.length > 0) return t.run.inParts(open.map(({ name }) => name).join(", "));
  const step = steps.at(-1);
  if (status !== "running" || !step) return t.status.run[status];
  return step.status === "running" ? (t.run.steps[step.stepId]?.doing ?? step.stepId) : t.run.betweenSteps;
}

export const loopName = (loopId: string) => t.launch.loops[loopId] ?? loopId;
