// Runs in Temporal's sandbox, and is replayed from histories that an earlier version may have written.
import {
  ActivityCancellationType,
  ActivityFailure,
  condition,
  continueAsNew,
  defineSignal,
  proxyActivities,
  proxyLocalActivities,
  setHandler,
  TimeoutFailure,
  workflowInfo,
} from "@temporalio/workflow";
import type { StepRef } from "railyard/plugin";
import { type Activities, queueOf, type RunAddress, WAKE } from "./protocol.ts";

const MAX_HISTORY_EVENTS = 300;
const RETRY_MS = 5000;

/** Whether to try again is the driver's to say. */
const retry = { maximumAttempts: 1 };
const { decide } = proxyLocalActivities<Activities>({ startToCloseTimeout: "30s", retry });

/** False if the host says that it failed. A timeout only clears a stale delivery: the step itself goes on. */
const deliver = (cluster: string, step: StepRef) =>
  proxyActivities<Activities>({
    taskQueue: queueOf(cluster, step.host),
    scheduleToStartTimeout: "30s",
    heartbeatTimeout: "10s",
    startToCloseTimeout: "24h",
    cancellationType: ActivityCancellationType.ABANDON,
    retry,
  })
    .execute(step)
    .catch((error: unknown) => error instanceof ActivityFailure && error.cause instanceof TimeoutFailure);

/** Keeps one delivery in flight for each step that the driver names, and ends when it names none. */
export async function drive(run: RunAddress): Promise<void> {
  const inFlight = new Map<string, StepRef>();
  let wakes = 0;
  let changed = false;
  setHandler(defineSignal(WAKE), () => {
    wakes++;
    changed = true;
  });

  async function follow(key: string, step: StepRef) {
    const before = wakes;
    inFlight.set(key, step);
    // The wait rejects if somebody cancels the workflow, which the main loop hears of too.
    if (!(await deliver(run.cluster, step))) await condition(() => wakes > before, RETRY_MS).catch(() => {});
    if (inFlight.get(key) === step) inFlight.delete(key);
    changed = true;
  }

  // The next workflow delivers the open steps again, and their hosts know them.
  while (workflowInfo().historyLength < MAX_HISTORY_EVENTS) {
    changed = false;
    const decision = await decide(run.runId).catch(() => null);
    if (!decision) {
      await condition(() => changed, RETRY_MS);
      continue;
    }
    const named = new Map(decision.steps.map((step) => [`${step.host ?? decision.epoch} ${step.stepId}`, step]));
    for (const key of inFlight.keys()) if (!named.has(key)) inFlight.delete(key);
    for (const [key, step] of named) if (!inFlight.has(key)) void follow(key, step);
    if (inFlight.size === 0 && !changed) return;
    await condition(() => changed);
  }
  await continueAsNew<typeof drive>(run);
}
