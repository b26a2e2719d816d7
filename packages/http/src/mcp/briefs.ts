import type { DeliveryView, Diagnosis, RunView } from "@railyard/core/api";
import type { Reply } from "./action.ts";
import { deliveryMoves, diagnosisMoves, runMoves } from "./moves.ts";

/** Without those that say nothing. */
function pick<Value, Key extends keyof Value>(value: Value, ...keys: Key[]) {
  const isEmpty = (field: unknown) => field === null || (Array.isArray(field) && field.length === 0);
  return Object.fromEntries(keys.filter((key) => !isEmpty(value[key])).map((key) => [key, value[key]]));
}

export const runRow = (run: RunView) =>
  pick(run, "runId", "projectId", "deliveryId", "specIds", "title", "status", "reason", "decision", "cost");

const briefRun = (run: RunView) => ({
  ...runRow(run),
  ...pick(
    run,
    "message",
    "remedy",
    "resumeAt",
    "loop",
    "provider",
    "branch",
    "commit",
    "prUrl",
    "checks",
    "warnings",
    "repositories",
  ),
  steps: run.steps.map(({ stepId, status, outcome }) => `${stepId}: ${outcome ?? status}`),
  ...(run.parts.length > 0 && { parts: run.parts.map((part) => pick(part, "name", "runId", "status", "reason")) }),
});

export const deliveryRow = (delivery: DeliveryView) =>
  pick(delivery, "deliveryId", "railIndex", "specIds", "title", "decision", "deliveryOutcome", "prUrl", "busyWith");

export const briefDelivery = (delivery: DeliveryView) => ({
  ...deliveryRow(delivery),
  ...pick(
    delivery,
    "baseBranch",
    "head",
    "pullRequest",
    "failure",
    "warnings",
    "openComments",
    "supersededById",
    "request",
    "parts",
  ),
  runs: delivery.runs.map(runRow),
});

export const runReply = (run: RunView): Reply => ({ data: briefRun(run), next: runMoves(run) });

export const runsReply = ({ runs }: { runs: RunView[] }): Reply => ({
  data: { runs: runs.map((run) => ({ ...runRow(run), ...pick(run, "warnings") })) },
  next: runs.flatMap((run) => runMoves(run).slice(0, 1)),
});

export const diagnosisReply = (diagnosis: Diagnosis): Reply => ({
  ...(diagnosis.recommendation === "inspect_and_approve" && { note: "Only the user can approve it, in Railyard." }),
  data: diagnosis,
  next: diagnosisMoves(diagnosis),
});

export const deliveryReply = (delivery: DeliveryView): Reply => ({
  ...(delivery.request && {
    note: `${delivery.request.move} has only been requested, and has not happened. Ask the user to confirm it in Railyard's inbox. If the request disappears and the delivery stays as it is, they have declined.`,
  }),
  data: briefDelivery(delivery),
  next: deliveryMoves(delivery),
});
