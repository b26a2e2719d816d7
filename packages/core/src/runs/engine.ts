import { spokenFor } from "../budgets/budget.ts";
import type { NewEvent } from "../events/event.ts";
import type { Ports } from "../ports.ts";
import type { Workshop } from "../recovery/workshop.ts";
import { stepKinds } from "../steps/registry.ts";
import { isRetriedAlone, outcomeOf, type StepResult } from "./attempt.ts";
import { closeAttempt, makeCoordinator, type RunState } from "./coordinator.ts";
import { makeExecutor } from "./executor.ts";
import type { Job } from "./job.ts";
import { placeStep } from "./placement.ts";
import { fencedReporter } from "./reporter.ts";
import type { RunDriver, StepRef } from "./scheduler.ts";
import { asFinal } from "./strong.ts";

/** How soon a run is looked at again after the store has refused a write. */
const STORE_RETRY_MS = 15_000;
const HEAD_START_MS = 15_000;

/** Decides from the store, hands each attempt to the executor as plain data, and records what comes back. */
export function makeEngine(ports: Ports, workshop: Workshop) {
  const { store, scheduler, transcripts, clock, logger } = ports;
  const executor = makeExecutor(ports);
  const coordinator = makeCoordinator(ports, wakeLater);
  const wakeUps = new Map<string, () => void>();
  /** The runs whose open attempt is this process's. Any other open attempt has lost its executor. */
  const attended = new Set<string>();
  let stopped = false;

  const wake = (runId: string) =>
    scheduler.wake(runId).catch((error: unknown) => logger.error(`${runId} could not be woken`, error));

  function wakeLater(runId: string, milliseconds: number) {
    wakeUps.get(runId)?.();
    const due = () => {
      wakeUps.delete(runId);
      void wake(runId);
    };
    if (!stopped) wakeUps.set(runId, clock.after(milliseconds, due));
  }

  /** The end of a run or of a call, a clean-up or a new setting may be what a held run was waiting for. */
  function wakeHeld(events: readonly NewEvent[]) {
    const saw = (...types: string[]) => events.some(({ type }) => types.includes(type));
    const [anything, budgets] = [
      saw("delivery.updated", "settings.updated", "provider.updated"),
      saw("call.ended", "step.ended"),
    ];
    if (!anything && !budgets) return;
    for (const { id, fence, status, problem, resumeAt } of store.read.runs.unfinished()) {
      const isHeld = fence === 0 || (status === "queued" && problem) || resumeAt !== null;
      if (anything ? isHeld : problem?.code === spokenFor.code) queueMicrotask(() => void wake(id));
    }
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
    return steps.map(({ id, kind }) =>
      placeStep(run, frozen, id, {
        pool: stepKinds.get(kind)?.pool,
        alone: !open && isRetriedAlone(attempts, id),
        first: open !== undefined,
      }),
    );
  }

  function finish(job: Job, given: StepResult) {
    const result = coordinator.unlessDiskIsFull(job.run, asFinal(job.step, given));
    const now = clock.now();
    const text = `${outcomeOf(result)}: ${result.kind === "outcome" ? result.summary : result.problem.message}`;
    transcripts.append(job.run.id, { at: now, stepId: job.step.id, type: "notice", text });
    store.write((tx) => closeAttempt(tx, job.attempt.id, result, now));
  }

  /** An attempt that has lost its executor goes on if its call could be read to the end, and is closed otherwise. */
  async function takeOver(orphan: Job, signal: AbortSignal) {
    const result = await executor.takeOver(orphan, fencedReporter(ports, orphan), signal);
    if (result) finish(orphan, result);
    return coordinator.openJob(store.read, orphan.run.id);
  }

  async function attempt(ref: StepRef, signal: AbortSignal) {
    const orphan = coordinator.openJob(store.read, ref.runId);
    const job = orphan ? await takeOver(orphan, signal) : store.write((tx) => coordinator.claim(tx, ref));
    if (!job) return;
    const reporter = fencedReporter(ports, job);
    if (!orphan) reporter.log({ type: "step", text: job.step.id });
    finish(job, await executor.execute(job, reporter, signal));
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
      if (signal.aborted || attended.has(ref.runId)) return;
      attended.add(ref.runId);
      try {
        await attempt(ref, signal);
      } catch (error) {
        wakeLater(ref.runId, STORE_RETRY_MS);
        throw error;
      } finally {
        attended.delete(ref.runId);
      }
    },
  };

  return {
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
