import { spokenFor } from "../budgets/budget.ts";
import type { NewEvent } from "../events/event.ts";
import type { Ports } from "../ports.ts";
import type { Workshop } from "../recovery/workshop.ts";
import { stepKinds } from "../steps/registry.ts";
import { NO_WORKER } from "../workers/assignment.ts";
import { ifAway } from "../workers/reach.ts";
import { isRetriedAlone } from "./attempt.ts";
import { attend, type Register } from "./attend.ts";
import { makeBooks } from "./books.ts";
import { makeCoordinator, type RunState } from "./coordinator.ts";
import { makeExecutor } from "./executor.ts";
import { orderOf, placeStep } from "./placement.ts";
import { fencedReporter } from "./reporter.ts";
import type { Run } from "./run.ts";
import type { RunDriver, StepRef } from "./scheduler.ts";

/** How soon a run is looked at again after the store has refused a write. */
const STORE_RETRY_MS = 15_000;
const HEAD_START_MS = 15_000;

/** A run has come to rest. */
const freesSlot = ({ type, data: { status } }: NewEvent) =>
  type === "run.updated" && status !== "running" && status !== "queued";

/** Decides from the store, hands each attempt to the executor as plain data, and records what comes back. */
export function makeEngine(ports: Ports, workshop: Workshop) {
  const { store, scheduler, fleet, clock, ids, logger } = ports;
  const executor = makeExecutor(ports);
  const coordinator = makeCoordinator(ports, wakeLater);
  const books = makeBooks(ports, coordinator);
  const due = new Map<string, string>();
  const wakeUps = new Map<string, () => void>();
  /** The runs whose open attempt is this process's. Any other open attempt has lost its executor. */
  const attended = new Set<string>();
  let stopped = false;

  const wake = (runId: string) =>
    scheduler.wake(runId).catch((error: unknown) => logger.error(`${runId} could not be woken`, error));

  function wakeLater(runId: string, milliseconds: number) {
    wakeUps.get(runId)?.();
    const ring = () => {
      wakeUps.delete(runId);
      void wake(runId);
    };
    if (!stopped) wakeUps.set(runId, clock.after(milliseconds, ring));
  }

  /** The end of a run or of a call, a clean-up, a new setting or a worker may be what a held run was waiting for. */
  function wakeHeld(events: readonly NewEvent[]) {
    const saw = (...types: string[]) => events.some(({ type }) => types.includes(type));
    const anything = saw("delivery.updated", "settings.updated", "provider.updated");
    const budgets = saw("call.ended", "step.ended");
    const workers = saw("worker.updated", "token.updated");
    const slots = events.some(freesSlot);
    if (!anything && !budgets && !workers && !slots) return;
    const isDue = ({ fence, status, problem, resumeAt, worker }: Run) =>
      (anything && (fence === 0 || (status === "queued" && problem !== null) || resumeAt !== null)) ||
      (budgets && problem?.code === spokenFor.code) ||
      (workers && status !== "waiting") ||
      (slots && status === "queued" && (worker === null || problem?.code === NO_WORKER));
    wakeSoon((workers ? store.read.runs.unfinished() : store.read.runs.notRunning()).filter(isDue));
  }

  /** Once each, and the most urgent first, because the first to ask gets a worker's free slot. */
  function wakeSoon(runs: readonly Run[]) {
    if (due.size === 0 && runs.length > 0)
      queueMicrotask(() => {
        const ordered = [...due].toSorted(([, a], [, b]) => (a < b ? -1 : 1));
        due.clear();
        for (const [runId] of ordered) void wake(runId);
      });
    for (const run of runs) due.set(run.id, orderOf(run));
  }

  /** Parts are queued, let go on and ended in transactions that wake nobody. */
  function wakeKin(events: readonly NewEvent[]) {
    const kin = events.flatMap(({ type, runId, data: { parentId } }) =>
      type === "run.updated" && typeof parentId === "string" ? [parentId, runId ?? parentId] : [],
    );
    for (const runId of new Set(kin)) queueMicrotask(() => void wake(runId));
  }

  function refsFor({ run, frozen, attempts, next }: RunState): StepRef[] {
    const open = attended.has(run.id) ? undefined : attempts.find(({ result }) => result === null);
    const steps = next.kind === "ready" ? next.steps : frozen.loop.steps.filter(({ id }) => id === open?.stepId);
    if (open && run.worker !== null && run.cancelRequested) fleet.nudge(run.worker);
    const worker = run.worker === null ? undefined : store.read.workers.get(run.worker);
    return steps.map(({ id, kind }) =>
      placeStep(run, frozen, id, {
        pool: stepKinds.get(kind)?.pool,
        alone: !open && isRetriedAlone(attempts, id),
        first: open !== undefined,
        worker,
      }),
    );
  }

  const registerOf = (runId: string): Register => ({
    take: async (stepId) => books.take({ runId, stepId, host: null, attemptId: ids.next("att") }),
    reporter: (job) => fencedReporter(ports, job),
    finish: async (job, result) => books.finish(job, result),
  });

  /** Only the wait ends with the signal: a worker hears of a cancel by itself, and works on while the coordinator is away. */
  async function handOver(worker: string, step: StepRef, signal: AbortSignal) {
    await fleet
      .ask(worker, { runId: step.runId, name: "step", input: step }, signal)
      .catch(ifAway(() => null))
      .catch((error: unknown) => {
        if (signal.aborted) return;
        wakeLater(step.runId, STORE_RETRY_MS);
        throw error;
      });
  }

  const driver: RunDriver = {
    async decide(runId) {
      try {
        // A repair has the worktree to itself.
        const ready = workshop.ready(runId);
        const state = ready ? undefined : store.write((tx) => coordinator.advance(tx, runId));

        return { ready: ready ?? (state ? refsFor(state) : []) };
      } catch (error) {
        logger.error(`${runId} could not be advanced`, error);
        wakeLater(runId, STORE_RETRY_MS);
        return { ready: [] };
      }
    },

    async execute(ref, { signal }) {
      if (workshop.owns(ref)) return workshop.execute(ref, signal);
      if (ref.host !== null) return handOver(ref.host, ref, signal);
      if (signal.aborted || attended.has(ref.runId)) return;
      attended.add(ref.runId);
      try {
        await attend(executor, registerOf(ref.runId), ref.stepId, signal);
      } catch (error) {
        wakeLater(ref.runId, STORE_RETRY_MS);
        throw error;
      } finally {
        attended.delete(ref.runId);
      }
    },
  };

  return {
    books,
    async start() {
      await scheduler.start(driver);
      store.onEvents(wakeHeld);
      store.onEvents(wakeKin);
      const runIds = store.read.runs.unfinished().map(({ id }) => id);
      // Agents that are still working get their slots before anything new starts.
      const wasRunning = (runId: string) => store.read.attempts.of(runId).at(-1)?.result === null;
      for (const runId of new Set([...runIds.filter(wasRunning), ...runIds]))
        if (ports.host.doomedRuns?.includes(runId)) wakeLater(runId, HEAD_START_MS);
        else await scheduler.wake(runId);
    },
    stop() {
      stopped = true;
      for (const cancel of wakeUps.values()) cancel();
      return scheduler.stop();
    },
  };
}
