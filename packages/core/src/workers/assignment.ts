import { event } from "../events/event.ts";
import { agentsIn } from "../launch/casting.ts";
import type { Ports } from "../ports.ts";
import { interruption } from "../runs/attempt.ts";
import { closeAttempt } from "../runs/close-attempt.ts";
import type { Frozen } from "../runs/frozen.ts";
import { addWarning } from "../runs/ledger.ts";
import type { Problem } from "../runs/problem.ts";
import type { Run } from "../runs/run.ts";
import { moveRun } from "../runs/transitions.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { joinedWorkers, type Needs, pluginStepsIn, shortfallOf } from "./fitness.ts";

type AssignmentPorts = Pick<Ports, "fleet" | "clock">;

export const NO_WORKER = "no_worker";

const needsOf = ({ cast, loop, settings, sandbox }: Frozen): Needs => ({
  agents: agentsIn(cast, loop),
  settings,
  steps: pluginStepsIn(loop),
  sandbox: sandbox.mode === "required",
});

/** The fitting worker that is least full, if any has a free slot, and whether one would once it had. */
function findWorker(reader: Reader, { fleet }: AssignmentPorts, frozen: Frozen) {
  const all = joinedWorkers(reader);
  const needs = needsOf(frozen);
  const willing = all.filter(
    (worker) =>
      !worker.draining &&
      fleet.presenceOf(worker.name) === "online" &&
      (fleet.sighting(worker.name).freeMb ?? Infinity) >= frozen.settings.minFreeDiskMb &&
      shortfallOf(all, worker, needs).length === 0,
  );
  const [free] = willing
    .map(({ name, offer }) => ({ name, load: reader.runs.busyOn(name) / offer.slots }))
    .filter(({ load }) => load < 1)
    .toSorted((a, b) => a.load - b.load);
  return { name: free?.name, isAnyWilling: willing.length > 0 };
}

function hold(tx: Transaction, run: Run, problem: Problem | null, now: string) {
  if (run.status !== "queued" || run.problem?.message !== problem?.message)
    moveRun(tx, { ...run, status: "queued", problem }, now);
}

/** Takes a run off its worker. What the worker has not sent stays there, and so no answer that rests on it is used again. */
export function takeOff(tx: Transaction, { fleet, clock }: AssignmentPorts, run: Run, message: string) {
  const now = clock.now();
  const attempts = tx.attempts.of(run.id);
  const unsent = attempts.slice(attempts.findLastIndex(({ snapshot }) => snapshot) + 1).map(({ id }) => id);
  for (const { callId, request } of tx.turns.of(run.id))
    if (request.access === "write" && unsent.includes(tx.calls.get(callId)?.attemptId ?? "")) tx.turns.remove(callId);
  const open = attempts.find(({ result }) => result === null);
  if (open) {
    const problem = { ...interruption.problem, message: `The worker ${run.worker} was lost during the step.` };
    closeAttempt(tx, open.id, { ...interruption, problem, facts: { orderly: true } }, now);
  }
  tx.runs.put({ ...run, worker: null, worktree: null });
  if (open || (run.worktree !== null && run.status !== "succeeded"))
    addWarning(tx, run.id, { code: "worker_lost", message }, now);
  if (run.worker !== null) fleet.nudge(run.worker);
}

export const movedFrom = (worker: string) =>
  `The worker ${worker} was lost, so the run went on from its last snapshot. Anything later is only on that machine.`;

/**
 * Sees to it that a run which has a step to do has a worker that is not lost. `changed` asks for the run to be decided again.
 * It leaves a lost worker only for another, or in order to end, because the worker may yet return with a paid answer.
 */
export function assign(
  tx: Transaction,
  ports: AssignmentPorts,
  { run, frozen, isEnding }: { run: Run; frozen: Frozen; isEnding: boolean },
): "ready" | "held" | "changed" {
  const now = ports.clock.now();
  const { worker } = run;
  if (worker !== null && ports.fleet.presenceOf(worker) !== "lost") {
    if (run.problem?.code === NO_WORKER) moveRun(tx, { ...run, status: "running", problem: null }, now);
    return "ready";
  }
  // Without a worktree there is nothing to tear down, which the coordinator can see for itself.
  if (worker === null && isEnding) return "ready";

  const { name, isAnyWilling } = findWorker(tx, ports, frozen);
  if (worker === null && name !== undefined) {
    tx.runs.put({ ...run, worker: name, problem: null });
    tx.events.append(event("run.placed", now, { projectId: run.projectId, runId: run.id }, { worker: name }));
    return "changed";
  }
  if (worker === null) {
    const message = "No worker that can take it is online, undrained and has room on its disk.";
    const remedy = "Start one (`railyard workers` shows how they stand)";
    hold(tx, run, isAnyWilling ? null : { code: NO_WORKER, message, remedy }, now);
    return "held";
  }
  if (isEnding || name !== undefined || !tx.workers.get(worker)) {
    const unfinished = `The worker ${worker} was lost, so nothing was stopped or torn down there. It does that if it returns.`;
    takeOff(tx, ports, run, isEnding ? unfinished : movedFrom(worker));
    return "changed";
  }
  const message = `Its worker ${worker} does not answer, and no other has a slot for it.`;
  hold(tx, run, { code: NO_WORKER, message, remedy: `Start ${worker} again, or another worker` }, now);
  return "held";
}

/** Its worktree is out of reach for good, so it can only go on from its last snapshot. */
export const isAdrift = ({ fleet }: Pick<Ports, "fleet">, { worker }: Run, { onWorkers }: Frozen) =>
  onWorkers && (worker === null || fleet.presenceOf(worker) === "lost");
