import { isTerminal } from "../delivery/delivery.ts";
import { saveDelivery } from "../delivery/record.ts";
import { messageOf } from "../errors.ts";
import { event } from "../events/event.ts";
import type { Ports } from "../ports.ts";
import { placeStep } from "../runs/placement.ts";
import { isAtRest } from "../runs/run.ts";
import type { StepRef } from "../runs/scheduler.ts";
import type { Transaction } from "../storage/store.ts";
import { clipStart } from "../text/clip.ts";
import { paragraphs } from "../text/markdown.ts";
import { workplaceOf } from "../workspaces/workplace.ts";
import { clearAfterCheck, repairMarker } from "./check.ts";
import { describeRepair, isPending, MAX_REPAIR_OUTPUT_CHARACTERS, type Repair, type RepairEnding } from "./repair.ts";
import { type Scene, sceneOf } from "./scene.ts";

const STEP_PREFIX = "repair:";

interface Live {
  ended: Promise<unknown>;
  cancelling: AbortController;
  /** Set while a check waits for its slot. */
  queued?: { ref: StepRef; begin(signal: AbortSignal): void };
}

/** Stores a repair with its event. */
export function saveRepair(tx: Transaction, repair: Repair, now: string) {
  const { runId, operationId, status, subject } = repair;
  const run = tx.runs.get(runId);
  tx.repairs.put(repair);
  const data = { operationId, action: subject.action, status };
  tx.events.append(event("runtime-recovery", now, { projectId: run?.projectId ?? null, runId }, data));
  return repair;
}

/** Carries out repairs that have been stored as pending, and settles those that an earlier process left so. */
export function makeWorkshop(ports: Ports) {
  const { store, scheduler, processes, transcripts, clock, logger } = ports;
  const live = new Map<string, Live>();

  function end(repair: Repair, { status, output }: RepairEnding) {
    const now = clock.now();
    const ended = { ...repair, status, output: clipStart(output, MAX_REPAIR_OUTPUT_CHARACTERS), endedAt: now };
    const text = `${describeRepair(repair)} ${status}: ${repair.reason}`;
    transcripts.append(repair.runId, { at: now, stepId: "repair", type: "notice", text });
    return store.write((tx) => {
      // A delivery that was decided meanwhile has had to leave the worktree.
      const delivery = tx.deliveries.get(tx.runs.get(repair.runId)?.deliveryId ?? "");
      if (delivery && isTerminal(delivery.decision)) saveDelivery(tx, { ...delivery, untidy: true }, now);
      return saveRepair(tx, ended, now);
    });
  }

  /** While it lasts, the engine leaves the run alone. */
  function hold<Value>(runId: string, work: (entry: Live) => Promise<Value>) {
    const entry: Live = { ended: Promise.resolve(), cancelling: new AbortController() };
    live.set(runId, entry);
    const ended = work(entry).finally(() => {
      live.delete(runId);
      scheduler.wake(runId).catch((error: unknown) => logger.error(`${runId} could not be woken`, error));
    });
    entry.ended = ended.catch(() => {});
    return ended;
  }

  /** Nothing is done again: a patch is judged by its file, and a check is cleared away. */
  async function lookInto({ runId, operationId, subject, createdAt }: Repair): Promise<RepairEnding> {
    const cutShort = { status: "interrupted", output: "The server stopped before this had ended." } as const;
    const run = store.read.runs.get(runId);
    if (!run) return cutShort;
    const scene = sceneOf(ports, run);
    // A worker clears up after its own check, and is not there yet while the server starts.
    if (scene.frozen.onWorkers) return cutShort;
    try {
      if (subject.action === "patch") {
        const { hash } = await scene.workspace.scoped.read(subject.path);
        return hash === subject.intendedHash ? { status: "applied", output: `Patched ${subject.path}.` } : cutShort;
      }
      await processes.endStrays(repairMarker(runId, operationId), createdAt);
      return {
        ...cutShort,
        output: paragraphs(
          cutShort.output,
          await clearAfterCheck(ports, workplaceOf(ports, scene), { operationId, tree: subject.tree, cutShort: true }),
        ),
      };
    } catch (error) {
      return { ...cutShort, output: paragraphs(cutShort.output, messageOf(error)) };
    }
  }

  async function reconcile(runId: string) {
    const left = live.has(runId) ? undefined : store.read.repairs.of(runId).find(isPending);
    if (left) await hold(runId, async () => end(left, await lookInto(left)));
  }

  /** A check takes its turn with the runs' own. Gives the signal that ends it. */
  function slotFor(entry: Live, { run, frozen }: Scene, { operationId }: Repair) {
    const ref = placeStep(run, frozen, STEP_PREFIX + operationId, { pool: "checks", first: true });
    return new Promise<AbortSignal>((begin, reject) => {
      const { signal: cancelled } = entry.cancelling;
      entry.queued = { ref, begin: (signal) => begin(AbortSignal.any([signal, cancelled])) };
      cancelled.addEventListener("abort", () => begin(cancelled));
      scheduler.wake(run.id).catch(reject);
    });
  }

  return {
    async start() {
      for (const { runId } of store.read.repairs.pending()) await reconcile(runId);
    },
    reconcile,

    /** Must follow the transaction that stored the repair, with no pause between. It goes on if its caller leaves. */
    carryOut: (scene: Scene, repair: Repair, act: (signal: AbortSignal) => Promise<RepairEnding>) =>
      hold(repair.runId, async (entry) => {
        const signal =
          repair.subject.action === "check" ? await slotFor(entry, scene, repair) : new AbortController().signal;
        const stopped = { status: "interrupted", output: "It was stopped before it had ended." } as const;
        if (signal.aborted || !isAtRest(store.read.runs.get(repair.runId) ?? scene.run)) return end(repair, stopped);
        const failed = (error: unknown): RepairEnding =>
          signal.aborted ? stopped : { status: "failed", output: messageOf(error) };
        return end(repair, await act(signal).catch(failed));
      }),

    /** Resolves once the run has no repair under way in this process. */
    idle: async (runId: string) => live.get(runId)?.ended,

    /** Ends the run's repair. False if it has none. */
    async cancel(runId: string) {
      const entry = live.get(runId);
      entry?.cancelling.abort();
      await entry?.ended;
      return entry !== undefined;
    },

    /** What the scheduler may start for a run that is being repaired. Undefined for any other run. */
    ready(runId: string): StepRef[] | undefined {
      const entry = live.get(runId);
      return entry && (entry.queued ? [entry.queued.ref] : []);
    },
    owns: ({ stepId }: StepRef) => stepId.startsWith(STEP_PREFIX),
    async execute({ runId, stepId }: StepRef, signal: AbortSignal) {
      const entry = live.get(runId);
      const queued = entry?.queued;
      if (!entry || queued?.ref.stepId !== stepId) return;
      entry.queued = undefined;
      queued.begin(signal);
      await entry.ended;
    },
  };
}

export type Workshop = ReturnType<typeof makeWorkshop>;
