import { DISK_RECHECK_MS, diskProblem } from "../cleanup/disk.ts";
import { workOf } from "../delivery/record.ts";
import { settingsFor } from "../delivery/settings.ts";
import { event, type NewEvent } from "../events/event.ts";
import type { Step } from "../loops/loop.ts";
import type { Ports } from "../ports.ts";
import { priorities } from "../specs/spec.ts";
import { stepKinds } from "../steps/registry.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { type Attempt, interruption, type StepResult } from "./attempt.ts";
import { decide, type Next } from "./decide.ts";
import { makeExecutor } from "./executor.ts";
import { ENGINE_FORMAT, type Frozen } from "./frozen.ts";
import type { Job } from "./job.ts";
import { fencedReporter, holding } from "./reporter.ts";
import { hasEnded, isAtRest, type Run } from "./run.ts";
import type { RunDriver, StepRef } from "./scheduler.ts";
import { moveRun, settle } from "./transitions.ts";

function nextFor(run: Run, frozen: Frozen, attempts: Attempt[]): Next {
  if (frozen.format === ENGINE_FORMAT)
    return decide({ loop: frozen.loop, cancelRequested: run.cancelRequested, attempts });
  const message = `The run has engine format ${frozen.format}, and this Railyard runs format ${ENGINE_FORMAT}.`;
  const remedy = "Install the version that launched it";
  return { kind: "end", status: "failed", problem: { code: "format_unsupported", message, remedy } };
}

function refOf(run: Run, { settings, repository }: Frozen, step: Step): StepRef {
  const slots = {
    agents: { pool: "agents", limit: settings.agentSlots },
    checks: { pool: `checks ${repository.gitDir}`, limit: settings.checkSlots },
  };
  const pool = stepKinds.get(step.kind)?.pool;
  return {
    runId: run.id,
    stepId: step.id,
    slot: pool ? slots[pool] : null,
    order: `${priorities.indexOf(run.priority)} ${run.createdAt} ${String(run.slot).padStart(6, "0")}`,
  };
}

/** The coordinator: it decides from the store, hands each attempt to the executor as plain data, and records what comes back. */
export function makeEngine(ports: Ports) {
  const { store, scheduler, transcripts, vault, clock, ids } = ports;
  const executor = makeExecutor(ports);
  const wakeUps = new Map<string, () => void>();

  /** Undefined for a run that needs nothing. */
  function load(reader: Reader, runId: string) {
    const run = reader.runs.get(runId);
    if (!run || isAtRest(run)) return undefined;
    const frozen = reader.runs.frozen(runId);
    const attempts = reader.attempts.of(runId);
    return { run, frozen, attempts, next: nextFor(run, frozen, attempts) };
  }

  const jobFor = (reader: Reader, run: Run, frozen: Frozen, step: Step, attempt: Attempt): Job => ({
    run,
    frozen,
    step,
    attempt: { id: attempt.id, fence: attempt.fence, startedAt: attempt.startedAt },
    history: reader.attempts.of(run.id).filter(({ fence }) => fence < attempt.fence),
    calls: reader.calls.of(run.id),
    receipts: reader.receipts.of(run.id),
    env: vault.get(run.id) ?? frozen.env,
  });

  /** A run that has not begun is held while an earlier one of its delivery is unfinished, or the disk is nearly full. */
  function isHeld(tx: Transaction, run: Run, attempts: Attempt[]) {
    if (attempts.length > 0 || run.purpose === "proof") return false;
    if (workOf(tx, run.deliveryId).find((other) => !hasEnded(other))?.id !== run.id) return true;
    const problem = diskProblem(ports.disk.freeBytes(), settingsFor(tx, { projectId: run.projectId, flags: {} }));
    if (problem && run.problem?.code !== problem.code) moveRun(tx, { ...run, problem }, clock.now());
    if (problem) wakeLater(run.id, DISK_RECHECK_MS);
    return problem !== null;
  }

  function wakeLater(runId: string, milliseconds: number) {
    wakeUps.get(runId)?.();
    const wake = () => {
      wakeUps.delete(runId);
      scheduler.wake(runId).catch((error: unknown) => ports.logger.error(`${runId} could not be woken`, error));
    };
    wakeUps.set(runId, clock.after(milliseconds, wake));
  }

  /** The end of a run, a clean-up or a new setting may be what a held run was waiting for. */
  function wakeHeld(events: readonly NewEvent[]) {
    if (!events.some(({ type }) => type === "delivery.updated" || type === "settings.updated")) return;
    for (const { id, fence } of store.read.runs.unfinished())
      if (fence === 0) queueMicrotask(() => void scheduler.wake(id).catch(() => {}));
  }

  function advance(tx: Transaction, runId: string): StepRef[] {
    const state = load(tx, runId);
    if (!state) return [];
    const { run, frozen, attempts, next } = state;
    if (next.kind === "ready" && isHeld(tx, run, attempts)) return [];
    if (next.kind === "ready") return next.steps.map((step) => refOf(run, frozen, step));
    if (next.kind === "wait") moveRun(tx, { ...run, status: "waiting", problem: next.problem }, clock.now());
    if (next.kind === "end") {
      const ended =
        next.status === "succeeded"
          ? settle(run, frozen, attempts, tx.receipts.of(runId))
          : { ...run, status: next.status, problem: next.problem };
      moveRun(tx, ended, clock.now());
      vault.delete(runId);
    }
    return [];
  }

  /** Records the attempt before it starts, under the next fencing number. */
  function claim(tx: Transaction, { runId, stepId }: StepRef) {
    const state = load(tx, runId);
    const step = state?.next.kind === "ready" && state.next.steps.find(({ id }) => id === stepId);
    if (!state || !step || isHeld(tx, state.run, state.attempts)) return undefined;
    const now = clock.now();
    // Each spec of a delivery starts from the commit of the one before it.
    const head =
      state.attempts.length === 0 && state.run.purpose === "work" && !state.frozen.merge
        ? tx.deliveries.get(state.run.deliveryId)?.head
        : null;
    const baseCommit = head?.commit ?? state.run.baseCommit;
    const run: Run = { ...state.run, status: "running", problem: null, fence: state.run.fence + 1, baseCommit };
    if (state.run.status === "running") tx.runs.put(run);
    else moveRun(tx, run, now);
    const attempt: Attempt = {
      id: ids.next("att"),
      runId,
      stepId,
      fence: run.fence,
      result: null,
      resolution: null,
      pid: null,
      sessionId: null,
      snapshot: null,
      startedAt: now,
      endedAt: null,
    };
    tx.attempts.put(attempt);
    tx.events.append(event("step.started", now, { projectId: run.projectId, runId }, { stepId, attempt: run.fence }));
    return jobFor(tx, run, state.frozen, step, attempt);
  }

  function finish(job: Job, result: StepResult) {
    const now = clock.now();
    const outcome = result.kind === "outcome" ? result.outcome : result.problem.code;
    const text = `${outcome}: ${result.kind === "outcome" ? result.summary : result.problem.message}`;
    transcripts.append(job.run.id, { at: now, stepId: job.step.id, type: "notice", text });
    store.write((tx) => {
      const held = holding(tx, job.attempt.id);
      if (!held) return;
      const { attempt, run } = held;
      tx.attempts.put({ ...attempt, result, endedAt: now });
      for (const call of tx.calls.of(run.id))
        if (call.status === "running") tx.calls.put({ ...call, status: "interrupted", endedAt: now });
      const data = { stepId: attempt.stepId, attempt: attempt.fence, outcome };
      tx.events.append(event("step.ended", now, { projectId: run.projectId, runId: run.id }, data));
    });
  }

  const driver: RunDriver = {
    decide: async (runId) => ({ ready: store.write((tx) => advance(tx, runId)) }),

    async execute(ref, { signal }) {
      const job = signal.aborted ? undefined : store.write((tx) => claim(tx, ref));
      if (!job) return;
      const reporter = fencedReporter(ports, job);
      reporter.log({ type: "step", text: job.step.id });
      finish(job, await executor.execute(job, reporter, signal));
    },
  };

  /** Closes the attempt that an earlier process left open, once its programs are gone and its work is saved. */
  async function salvage(runId: string) {
    const state = load(store.read, runId);
    const attempt = state?.attempts.find(({ result }) => result === null);
    const step = state?.frozen.loop.steps.find(({ id }) => id === attempt?.stepId);
    if (!state || !attempt || !step) return;
    const job = jobFor(store.read, state.run, state.frozen, step, attempt);
    finish(job, await executor.salvage(job, fencedReporter(ports, job)));
  }

  /** Secrets do not outlive the server. Going on without them could change who pays, or what the checks see. */
  function holdForSecrets(runId: string) {
    store.write((tx) => {
      const state = load(tx, runId);
      if (state?.next.kind !== "ready" || state.run.cancelRequested || !state.frozen.hasSecrets) return;
      const message = "The server restarted, and the variables that the run was launched with are kept in memory only.";
      moveRun(tx, { ...state.run, status: "waiting", problem: { ...interruption.problem, message } }, clock.now());
    });
  }

  return {
    async start() {
      const runIds = store.read.runs.unfinished().map(({ id }) => id);
      await Promise.all(runIds.map(salvage));
      runIds.forEach(holdForSecrets);
      await scheduler.start(driver);
      store.onEvents(wakeHeld);
      await Promise.all(runIds.map((runId) => scheduler.wake(runId)));
    },
    stop() {
      for (const cancel of wakeUps.values()) cancel();
      return scheduler.stop();
    },
  };
}
