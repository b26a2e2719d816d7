import { allowanceFor, spokenFor } from "../budgets/budget.ts";
import { DISK_RECHECK_MS, diskProblem } from "../cleanup/disk.ts";
import { workOf } from "../delivery/record.ts";
import { settingsFor } from "../delivery/settings.ts";
import { startOf } from "../joint/shares.ts";
import type { Step } from "../loops/loop.ts";
import type { Ports } from "../ports.ts";
import { agentAt } from "../providers/availability.ts";
import { patienceFor } from "../recovery/patience.ts";
import { recoverVariables } from "../settings/environment.ts";
import { stepKinds } from "../steps/registry.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { isTakenOver, stoppedForTakeover } from "../terminals/hold.ts";
import { listSome } from "../text/clip.ts";
import { assign, NO_WORKER } from "../workers/assignment.ts";
import { type Attempt, interruption, type StepResult, triesOf } from "./attempt.ts";
import { decide, type Next, trailOf } from "./decide.ts";
import { enclosureOf } from "../sandbox/enclosure.ts";
import { callsWithParts, launchedAs, openParts } from "./family.ts";
import { ENGINE_FORMAT, type Frozen } from "./frozen.ts";
import type { Job } from "./job.ts";
import { hasEnded, isAtRest, type Run } from "./run.ts";
import { settle } from "./settle.ts";
import { partsFor, startParts } from "./split.ts";
import { loopEnded, loopStarted, stepStarted } from "./step-events.ts";
import { followParts, moveRun } from "./transitions.ts";

/** Timers stand still while the machine sleeps, so a long wait is made of short ones. */
const CLOCK_RECHECK_MS = 60_000;
/** For a provider that keeps stopping at a budget which the ledger does not see as reached. */
const MAX_BUDGET_RETRIES = 3;

function nextFor(run: Run, frozen: Frozen, attempts: Attempt[]): Next {
  if (frozen.format === ENGINE_FORMAT)
    return decide({
      loop: frozen.loop,
      cancelRequested: run.cancelRequested,
      attempts,
      lacksWorktree: run.worktree === null,
    });
  const message = `The run has engine format ${frozen.format}, and this Railyard runs format ${ENGINE_FORMAT}.`;
  const remedy = "Install the version that launched it";
  return { kind: "end", status: "failed", problem: { code: "format_unsupported", message, remedy } };
}

function load(reader: Reader, run: Run) {
  const frozen = reader.runs.frozen(run.id);
  const attempts = reader.attempts.of(run.id);
  return { run, frozen, attempts, next: nextFor(run, frozen, attempts) };
}

export type RunState = ReturnType<typeof load>;

/** A host's request for a step. The host names the attempt. */
export interface Claim {
  runId: string;
  stepId: string;
  host: string | null;
  attemptId: string;
}

/** All that is left for it is to stop, or to tear down. */
const isEnding = ({ run, frozen, attempts, next }: RunState) =>
  run.cancelRequested || (next.kind === "ready" ? next.steps[0]?.id : attempts.at(-1)?.stepId) === frozen.loop.finally;

export const variablesOf = ({ vault, host }: Pick<Ports, "vault" | "host">, runId: string, frozen: Frozen) => {
  const env = vault.get(launchedAs(runId, frozen));
  return env ? { env, missing: [] } : recoverVariables(frozen, launchedAs(runId, frozen), host.env);
};

/** The engine's transactions: what a run does next, and the beginning and the end of each attempt. */
export function makeCoordinator(
  ports: Pick<Ports, "store" | "vault" | "host" | "disk" | "providers" | "clock" | "ids" | "fleet">,
  wakeLater: (runId: string, milliseconds: number) => void,
) {
  const { vault, clock } = ports;

  const diskHolds = (reader: Reader, { projectId, fence, purpose }: Run) =>
    diskProblem(
      ports.disk.freeBytes(),
      settingsFor(reader, { projectId, flags: {} }),
      fence > 0 || purpose === "proof",
    );

  /** Who would take the step that is ready or that waits, if it calls a provider. */
  function nextAgent(reader: Reader, { run, frozen, attempts, next }: RunState) {
    const step =
      next.kind === "ready" ? next.steps[0] : frozen.loop.steps.find(({ id }) => id === attempts.at(-1)?.stepId);
    return step && stepKinds.get(step.kind)?.paid ? agentAt(reader, run, frozen, step, clock.now()) : undefined;
  }

  /** Behind an earlier run of its delivery, or without its variables, its provider, room in a budget or room on the disk. */
  function isHeld(tx: Transaction, state: RunState) {
    const { run, frozen } = state;
    if (run.cancelRequested) return false;
    const isNext = () => workOf(tx, run.deliveryId).find((other) => !hasEnded(other))?.id === run.id;
    if (run.fence === 0 && run.purpose === "work" && !isNext()) return true;
    const { missing } = variablesOf(ports, run.id, frozen);
    if (missing.length > 0) {
      const message =
        `The server restarted without ${listSome(missing)} as the launch had it. Secrets are never stored, and going ` +
        "on without them could change who pays, or what the checks see.";
      const problem = { ...interruption.problem, message, remedy: "Open a shell that has those variables" };
      moveRun(tx, { ...run, status: "waiting", problem, resumeAt: null }, clock.now());
      return true;
    }
    const { agent, obstacle } = nextAgent(tx, state) ?? {};
    if (obstacle) {
      moveRun(
        tx,
        { ...run, status: "waiting", problem: obstacle.problem, resumeAt: obstacle.until ?? null },
        clock.now(),
      );
      endWait(tx, state, obstacle.until ?? null);
      return true;
    }
    const isCrowded = agent && allowanceFor(tx, run, agent, clock.now()).isSpokenFor();
    const problem = diskHolds(tx, run) ?? (isCrowded && spokenFor);
    if (!problem) return false;
    if (run.problem?.code !== problem.code) moveRun(tx, { ...run, status: "queued", problem }, clock.now());
    wakeLater(run.id, DISK_RECHECK_MS);
    return true;
  }

  /** A budget may have been raised, or renewed, while the call that stopped at it was running. */
  function hasRoomAgain(reader: Reader, state: RunState) {
    const { run, attempts } = state;
    const agent = nextAgent(reader, state)?.agent;
    const stops = triesOf(attempts, attempts.at(-1)?.stepId ?? "").filter(
      ({ result }) => result?.problem?.code === "budget",
    );
    return (
      agent !== undefined &&
      stops.length <= MAX_BUDGET_RETRIES &&
      !allowanceFor(reader, run, agent, clock.now()).overrun
    );
  }

  /** Lets the waiting attempt's step be tried again, if its time has come. */
  function endWait(tx: Transaction, { run, frozen, attempts }: RunState, resumeAt: string | null) {
    const last = trailOf(frozen.loop, attempts).at(-1);
    if (resumeAt === null) return false;
    const left = Date.parse(resumeAt) - Date.parse(clock.now());
    if (left > 0) wakeLater(run.id, Math.min(left, CLOCK_RECHECK_MS));
    else if (last?.result?.kind === "wait" && !last.resolution)
      tx.attempts.put({ ...last, resolution: { approved: false, renews: false, automatic: true } });
    return left <= 0;
  }

  /** While a run's parts are at work it does nothing, not even end. */
  function isSplit(tx: Transaction, state: RunState) {
    if (!state.frozen.loop.forks) return false;
    startParts(tx, ports, state);
    return openParts(tx, state.run.id).length > 0;
  }

  /** Brings the run's status up to date. Gives its state if it has steps to start, or an open attempt. */
  function advance(tx: Transaction, runId: string): RunState | undefined {
    const run = tx.runs.get(runId);
    if (!run || (isAtRest(run) && run.resumeAt === null)) return undefined;
    const state = load(tx, run);
    const { frozen, attempts, next } = state;
    if (isTakenOver(run) && next.kind !== "busy") {
      const problem = next.kind === "wait" && next.problem.code !== "interrupted" ? next.problem : stoppedForTakeover;
      moveRun(tx, { ...run, status: "waiting", problem, resumeAt: null }, clock.now());
      return undefined;
    }
    if (run.status !== "waiting" && next.kind !== "busy" && isSplit(tx, state)) {
      followParts(tx, runId, clock.now());
      return undefined;
    }
    if (run.status === "waiting") {
      if (!endWait(tx, state, run.resumeAt)) return undefined;
      moveRun(tx, { ...run, status: "queued", problem: null }, clock.now());
      return advance(tx, runId);
    }
    if (next.kind === "wait") {
      const { problem, ...patience } = patienceFor(trailOf(frozen.loop, attempts), next.problem, frozen.settings);
      // Where it is the provider that is held, the gate before the step decides, and may find a fallback.
      const isGated = problem.code === "provider_off" || (problem.code === "quota" && patience.resumeAt !== null);
      const resumeAt =
        isGated || (problem.code === "budget" && hasRoomAgain(tx, state)) ? clock.now() : patience.resumeAt;
      if (endWait(tx, state, resumeAt)) return advance(tx, runId);
      moveRun(tx, { ...run, status: "waiting", problem, resumeAt }, clock.now());
    }
    if (next.kind === "end") {
      const ended =
        next.status === "succeeded"
          ? settle(run, frozen, attempts, tx.receipts.of(runId))
          : { ...run, status: next.status, problem: next.problem };
      tx.events.append(loopEnded(ended, attempts, callsWithParts(tx, run), clock.now()));
      moveRun(tx, ended, clock.now());
      vault.delete(runId);
    }
    if (next.kind !== "busy" && (next.kind !== "ready" || isHeld(tx, state))) return undefined;
    const placed = frozen.onWorkers ? assign(tx, ports, { run, frozen, isEnding: isEnding(state) }) : "ready";
    if (placed === "changed") return advance(tx, runId);
    // No event says that a worker has room on its disk again.
    if (placed === "held" && tx.runs.get(runId)?.problem?.code === NO_WORKER) wakeLater(runId, DISK_RECHECK_MS);
    return placed === "ready" ? state : undefined;
  }

  function jobFor(reader: Reader, run: Run, frozen: Frozen, step: Step, attempt: Attempt): Job {
    const { env, missing } = variablesOf(ports, run.id, frozen);
    const history = reader.attempts.of(run.id).filter(({ fence }) => fence < attempt.fence);
    return {
      run,
      frozen,
      step,
      agent: agentAt(reader, run, frozen, step, clock.now()).agent,
      attempt: { id: attempt.id, fence: attempt.fence, startedAt: attempt.startedAt, guard: attempt.guard },
      history,
      parts: partsFor(reader, run.id, history),
      partCalls: reader.runs.parts(run.id).flatMap((part) => callsWithParts(reader, part)),
      calls: reader.calls.of(run.id),
      receipts: reader.receipts.of(run.id),
      turns: reader.turns.of(run.id).filter(({ stepId }) => stepId === step.id),
      env,
      enclosure: enclosureOf(reader, ports.providers, { run, frozen, env }),
      missingVariables: missing,
    };
  }

  /** The job of the run's open attempt, as it now stands. */
  function openJob(reader: Reader, runId: string) {
    const attempt = reader.attempts.of(runId).find(({ result }) => result === null);
    const run = attempt && reader.runs.get(runId);
    if (!attempt || !run) return undefined;
    const frozen = reader.runs.frozen(runId);
    const step = frozen.loop.steps.find(({ id }) => id === attempt.stepId);
    return step && jobFor(reader, run, frozen, step, attempt);
  }

  /** Records the attempt before it starts, under the next fencing number. */
  function claim(tx: Transaction, { runId, stepId, host, attemptId }: Claim) {
    const stored = tx.runs.get(runId);
    const state = stored && !isAtRest(stored) && !isTakenOver(stored) ? load(tx, stored) : undefined;
    const step = state?.next.kind === "ready" && state.next.steps.find(({ id }) => id === stepId);
    if (!state || !step || isSplit(tx, state) || isHeld(tx, state)) return undefined;
    if (state.frozen.onWorkers && host === null && !isEnding(state)) return undefined;
    const now = clock.now();
    // Each spec of a delivery starts from the commit of the one before it.
    const isStarting = state.attempts.length === 0 && state.run.purpose === "work" && !state.frozen.merge;
    const baseCommit = isStarting ? startOf(tx, state.run) : state.run.baseCommit;
    const run: Run = { ...state.run, status: "running", problem: null, fence: state.run.fence + 1, baseCommit };
    if (state.run.status === "running") tx.runs.put(run);
    else moveRun(tx, run, now);
    const attempt: Attempt = {
      id: attemptId,
      runId,
      stepId,
      fence: run.fence,
      result: null,
      resolution: null,
      worker: host,
      pid: null,
      sessionId: null,
      guard: null,
      snapshot: null,
      startedAt: now,
      endedAt: null,
    };
    tx.attempts.put(attempt);
    if (run.fence === 1) tx.events.append(loopStarted(run, state.frozen, now));
    tx.events.append(stepStarted(run, step, state.attempts, now));
    return jobFor(tx, run, state.frozen, step, attempt);
  }

  /** A failure on a full disk says nothing about the work, so the step is tried again once there is room. */
  function unlessDiskIsFull(run: Run, result: StepResult): StepResult {
    const problem = result.kind !== "wait" && result.problem && diskHolds(ports.store.read, run);
    return problem ? { kind: "retry", problem } : result;
  }

  return { advance, openJob, claim, unlessDiskIsFull };
}

export type Coordinator = ReturnType<typeof makeCoordinator>;
