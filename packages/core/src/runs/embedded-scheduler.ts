import type { Logger } from "../system/host.ts";
import type { RunDriver, Scheduler, StepRef } from "./scheduler.ts";

interface Active {
  step: StepRef;
  controller: AbortController;
  settled: Promise<void>;
}

const keyOf = ({ runId, stepId }: StepRef) => `${runId} ${stepId}`;

/** Runs steps in this process. Its queue is memory only: on start, the engine wakes every unfinished run. */
export function embeddedScheduler({ logger }: { logger: Logger }): Scheduler {
  let driver: RunDriver | undefined;
  let stopped = false;
  const queued = new Map<string, StepRef[]>();
  const active = new Map<string, Active>();

  async function refresh(runId: string) {
    const { ready } = (await driver?.decide(runId)) ?? { ready: [] };
    if (ready.length > 0) queued.set(runId, ready);
    else queued.delete(runId);
  }

  function hasRoom({ slot }: StepRef) {
    if (!slot) return true;
    const kindred = [...active.values()].flatMap(({ step }) => (step.slot?.kind === slot.kind ? step.slot : []));
    if (slot.alone || kindred.some(({ alone }) => alone)) return kindred.length === 0;
    return kindred.filter(({ pool }) => pool === slot.pool).length < slot.limit;
  }

  async function work(step: StepRef, signal: AbortSignal) {
    try {
      await driver?.execute(step, { signal });
      // The slot is held until the run's next step is queued, so that a later run cannot overtake it.
      await refresh(step.runId);
    } catch (error) {
      logger.error(`Step ${step.stepId} of ${step.runId} could not be recorded`, error);
    }
    active.delete(keyOf(step));
    dispatch();
  }

  function dispatch() {
    if (stopped) return;
    const draining = new Set<string | undefined>();
    for (const step of [...queued.values()].flat().toSorted((a, b) => (a.order < b.order ? -1 : 1))) {
      if (active.has(keyOf(step)) || draining.has(step.slot?.kind)) continue;
      if (step.slot?.alone) draining.add(step.slot.kind);
      if (!hasRoom(step)) continue;
      queued.set(step.runId, queued.get(step.runId)?.filter((other) => other !== step) ?? []);
      const controller = new AbortController();
      const settled = Promise.resolve().then(() => work(step, controller.signal));
      active.set(keyOf(step), { step, controller, settled });
    }
  }

  async function abort(steps: Active[]) {
    for (const { controller } of steps) controller.abort();
    await Promise.all(steps.map(({ settled }) => settled));
  }

  async function wake(runId: string) {
    if (stopped) return;
    await refresh(runId);
    dispatch();
  }

  return {
    async start(given) {
      driver = given;
    },
    wake,
    async cancel(runId) {
      await abort([...active.values()].filter(({ step }) => step.runId === runId));
      await wake(runId);
    },
    async stop() {
      stopped = true;
      await abort([...active.values()]);
    },
  };
}
