import { type PluginContext, type RunDriver, stepQueue, type StepRef } from "railyard/plugin";
import { type Deferred, deferred, whenAborted } from "./waiting.ts";

interface Turn {
  step: StepRef;
  phase: "queued" | "seated" | "executing";
  delivered: Deferred;
  /** False if the driver threw. */
  ended: Deferred<boolean>;
}

/**
 * The steps that the coordinator does itself. Temporal delivers in no order, so a step takes its place in the queue as
 * soon as the driver names it, and starts once it has both its slot and its delivery.
 */
export function ownSteps(driver: RunDriver, logger: PluginContext<unknown>["logger"]) {
  const queue = stepQueue();
  const turns = new Set<Turn>();
  const turnsOf = (runId: string) => [...turns].filter(({ step }) => step.runId === runId);
  const turnOf = ({ runId, stepId }: StepRef) => turnsOf(runId).find(({ step }) => step.stepId === stepId);

  async function work(step: StepRef, signal: AbortSignal) {
    const turn = turnOf(step);
    if (!turn) return;
    turn.phase = "seated";
    await Promise.race([turn.delivered.promise, turn.ended.promise, whenAborted(signal)]);
    if (!turns.has(turn) || signal.aborted) return withdraw(turn);
    turn.phase = "executing";
    try {
      await driver.execute(turn.step, { signal }).finally(() => turns.delete(turn));
      // The slot is held until the run's next step is queued, so that a later run cannot overtake it.
      await decide(step.runId);
      turn.ended.resolve(true);
    } catch (error) {
      logger.error(`Step ${step.stepId} of ${step.runId} could not be recorded`, error);
      turn.ended.resolve(false);
    }
  }

  function withdraw(turn: Turn) {
    turns.delete(turn);
    turn.ended.resolve(true);
  }

  /** Gives the steps that the driver names, and those that it leaves out because they are being executed here. */
  async function decide(runId: string) {
    const { ready } = await driver.decide(runId);
    const own = ready.filter(({ host }) => host === null);
    for (const turn of turnsOf(runId))
      if (turn.phase !== "executing" && !own.some(({ stepId }) => stepId === turn.step.stepId)) withdraw(turn);
    queue.keepOnly(runId, own);
    for (const step of own) {
      const turn = turnOf(step) ?? { step, phase: "queued", delivered: deferred(), ended: deferred<boolean>() };
      if (turn.phase !== "queued") continue;
      turn.step = step;
      turns.add(turn);
      void queue.run(step, (signal) => work(step, signal));
    }
    return [...turnsOf(runId).map(({ step }) => step), ...ready.filter(({ host }) => host !== null)];
  }

  return {
    decide,
    /** Lets the step start, and waits for its end. A second delivery joins the first, and a stale one does nothing. */
    async deliver(step: StepRef) {
      const turn = turnOf(step);
      turn?.delivered.resolve();
      return turn?.ended.promise ?? true;
    },
    abort: queue.abort,
    stop: queue.stop,
  };
}
