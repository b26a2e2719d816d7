import { event } from "../events/event.ts";
import { type Handlers, promised } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { hasEnded, type Run } from "../runs/run.ts";
import { sandboxRules } from "../sandbox/enclosure.ts";
import { slotFor } from "../workspaces/place.ts";
import { movedFrom, takeOff } from "./assignment.ts";
import { callingWorker, ownRun, refuseVersion, revoked } from "./credentials.ts";
import { leftoverOf } from "./leftover.ts";
import type { workerProtocol } from "./protocol.ts";

type Calls = "workerJoin" | "workerPoll" | "workerAnswer" | "workerSurvey" | "workerLeave" | "workerSite";

/** How a worker comes, listens and goes. */
export const presenceUseCases = (ports: Ports): Handlers<Pick<typeof workerProtocol, Calls>> => {
  const { store, fleet, clock, scheduler } = ports;

  const leftover = (run: Run) => leftoverOf(run, store.read.runs.frozen(run.id), store.read.attempts.of(run.id));

  return {
    workerJoin: ({ session, offer }, { worker: name = "" }) =>
      promised(async () => {
        const worker = store.read.workers.get(name);
        const refusal = refuseVersion(ports, offer.version);
        if (!worker || refusal) throw refusal ?? revoked();
        store.write((tx) => {
          // With another data folder it has none of the worktrees.
          if (worker.offer?.folder !== offer.folder)
            for (const run of tx.runs.heldBy(name)) takeOff(tx, ports, run, movedFrom(name));
          tx.workers.put({ ...worker, session, offer });
          tx.events.append(event("worker.updated", clock.now(), { projectId: null }, { name }));
        });
        fleet.nudge(name);
        return { name };
      }),

    workerPoll: (input, caller) =>
      promised(async (signal) => {
        const news = await fleet.poll(callingWorker(ports, input, caller).name, input, signal);
        callingWorker(ports, input, caller);
        return { ...news, invitation: scheduler.invitation ?? null };
      }),

    workerAnswer: (input, caller) =>
      promised(async () => {
        fleet.answer(callingWorker(ports, input, caller).name, input.requestId, input.reply);
        return null;
      }),

    workerSurvey: (input, caller) =>
      promised(async () => {
        const { name } = callingWorker(ports, input, caller);
        const runs = input.runIds.flatMap((id) => store.read.runs.get(id) ?? []);
        const isLeftOver = (run: Run) =>
          run.worker === name ? hasEnded(run) && run.worktree === null : store.read.runs.frozen(run.id).onWorkers;
        return {
          cancelled: runs.filter(({ cancelRequested }) => cancelRequested).map(({ id }) => id),
          closed: input.attemptIds.filter((id) => store.read.attempts.get(id)?.result !== null),
          leftovers: runs.filter(isLeftOver).map(leftover),
        };
      }),

    workerLeave: (input, caller) =>
      promised(async () => {
        fleet.left(callingWorker(ports, input, caller).name);
        return null;
      }),

    workerSite: (input, caller) =>
      promised(async () => {
        const { run, frozen } = ownRun(ports, input, caller);
        const { runs, attempts } = store.read;
        const rules = sandboxRules(store.read, run.projectId);
        return { run, frozen, rules, attempts: attempts.of(run.id), slot: slotFor(run, runs.unfinished()) };
      }),
  };
};
