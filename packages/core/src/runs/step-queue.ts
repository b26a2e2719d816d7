import type { StepRef } from "./scheduler.ts";

type Work = (signal: AbortSignal) => Promise<void>;

interface Entry {
  step: StepRef;
  work: Work;
  controller: AbortController;
  done: Promise<void>;
  settle: (outcome?: Promise<void>) => void;
}

const keyOf = ({ host, runId, stepId }: StepRef) => `${host ?? ""} ${runId} ${stepId}`;
const kindOf = ({ host, slot }: StepRef) => slot && `${host ?? ""} ${slot.kind}`;

/** Starts steps in their order, as their hosts' slots allow. It is memory only. */
export function stepQueue() {
  const queued = new Map<string, Entry>();
  const active = new Map<string, Entry>();
  let stopped = false;

  function hasRoom(step: StepRef) {
    const { slot } = step;
    if (!slot) return true;
    const kindred = [...active.values()].flatMap(
      (other) => (kindOf(other.step) === kindOf(step) && other.step.slot) || [],
    );
    if (slot.alone || kindred.some(({ alone }) => alone)) return kindred.length === 0;
    return kindred.filter(({ pool }) => pool === slot.pool).length < slot.limit;
  }

  function dispatch() {
    const draining = new Set<string | null>();
    for (const [key, entry] of [...queued].toSorted(([, a], [, b]) => (a.step.order < b.step.order ? -1 : 1))) {
      const { step, work, controller } = entry;
      if (active.has(key) || draining.has(kindOf(step))) continue;
      if (step.slot?.alone) draining.add(kindOf(step));
      if (!hasRoom(step)) continue;
      queued.delete(key);
      active.set(key, entry);
      const working = Promise.resolve(controller.signal).then(work);
      entry.settle(working.finally(() => active.delete(key) && dispatch()));
    }
  }

  function drop(unwanted: (step: StepRef) => boolean) {
    for (const [key, { step, settle }] of queued) if (unwanted(step) && queued.delete(key)) settle();
  }

  async function abort(which: (step: StepRef) => boolean) {
    const entries = [...active.values()].filter(({ step }) => which(step));
    for (const { controller } of entries) controller.abort();
    await Promise.allSettled(entries.map(({ done }) => done));
  }

  return {
    /**
     * Settles as the work does, or resolves if the step is dropped. A step that is queued already keeps its work and takes
     * the new slot and order. One that is running is done again afterwards.
     */
    run(step: StepRef, work: Work): Promise<void> {
      if (stopped) return Promise.resolve();
      let settle: Entry["settle"] = () => {};
      const done = new Promise<void>((resolve) => (settle = resolve));
      const entry = { work, controller: new AbortController(), done, settle, ...queued.get(keyOf(step)), step };
      queued.set(keyOf(step), entry);
      dispatch();
      return entry.done;
    },
    /** Drops the run's other queued steps. */
    keepOnly(runId: string, steps: readonly StepRef[]) {
      const wanted = steps.map(keyOf);
      drop((step) => step.runId === runId && !wanted.includes(keyOf(step)));
      dispatch();
    },
    /** Aborts the run's running steps, and waits for them. */
    abort: (runId: string) => abort((step) => step.runId === runId),
    /** Drops or aborts every step, waits, and takes no more. */
    stop() {
      stopped = true;
      drop(() => true);
      return abort(() => true);
    },
  };
}
