import type { Logger } from "../system/host.ts";
import type { RunDriver, Scheduler, StepRef } from "./scheduler.ts";
import { stepQueue } from "./step-queue.ts";

/** Needs no other service. Its queue is memory only: on start, the engine wakes every unfinished run. */
export function embeddedScheduler({ logger }: { logger: Logger }): Scheduler {
  const queue = stepQueue();
  let driver: RunDriver | undefined;

  async function work(step: StepRef, signal: AbortSignal) {
    try {
      await driver?.execute(step, { signal });
      // The slot is held until the run's next step is queued, so that a later run cannot overtake it.
      await refresh(step.runId);
    } catch (error) {
      logger.error(`Step ${step.stepId} of ${step.runId} could not be recorded`, error);
    }
  }

  async function refresh(runId: string) {
    const { ready } = (await driver?.decide(runId)) ?? { ready: [] };
    queue.keepOnly(runId, ready);
    for (const step of ready) void queue.run(step, (signal) => work(step, signal));
  }

  let stopped = false;
  const wake = async (runId: string) => (stopped ? undefined : refresh(runId));

  return {
    async start(given) {
      driver = given;
    },
    wake,
    async cancel(runId) {
      await queue.abort(runId);
      await wake(runId);
    },
    stop() {
      stopped = true;
      return queue.stop();
    },
  };
}
