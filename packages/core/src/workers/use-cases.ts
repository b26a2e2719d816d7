import { reaches } from "../access/authorise.ts";
import type { Keyring } from "../access/keyring.ts";
import { issueToken } from "../access/use-cases.ts";
import { refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import type { Caller } from "../operations/operation.ts";
import { type Handlers, promised, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { hasEnded } from "../runs/run.ts";
import { count } from "../text/clip.ts";
import type { workerOperations, WorkerView } from "./operations.ts";
import { MAX_WORKERS, type Worker } from "./worker.ts";

export const workerUseCases = (ports: Ports, keyring: Keyring): Handlers<typeof workerOperations> => {
  const { store, fleet, clock, scheduler } = ports;

  function view({ name, draining, offer }: Worker, caller: Caller): WorkerView {
    const { lastSeenAt = null, freeMb = null } = offer ? fleet.sighting(name) : {};
    return {
      name,
      state: offer ? fleet.presenceOf(name) : "invited",
      draining,
      lastSeenAt,
      freeDiskMb: freeMb,
      version: offer?.version ?? null,
      slots: offer?.slots ?? 0,
      busy: store.read.runs.busyOn(name),
      labels: offer?.labels ?? [],
      sandbox: offer?.sandbox ?? false,
      providers: (offer?.providers ?? []).filter(({ ready }) => ready).map(({ id, billing }) => ({ id, billing })),
      runs: store.read.runs
        .heldBy(name)
        .filter((run) => !hasEnded(run) && reaches(caller, run.projectId))
        .map(({ id, projectId, title, status }) => ({ runId: id, projectId, title, status })),
    };
  }

  function find(name: string) {
    const worker = store.read.workers.get(name);
    if (worker) return worker;
    throw refuse("worker_not_found", `There is no worker "${name}". \`railyard workers\` lists them.`);
  }

  function save(worker: Worker) {
    store.write((tx) => {
      tx.workers.put(worker);
      tx.events.append(event("worker.updated", clock.now(), { projectId: null }, { name: worker.name }));
    });
    return worker;
  }

  return {
    listWorkers: (_input, caller) =>
      rule(() => ({
        workers: store.read.workers.all().map((worker) => view(worker, caller)),
        scheduler: scheduler.invitation?.kind ?? "embedded",
      })),

    addWorker: ({ name }, caller) =>
      promised(async () => {
        if (store.read.workers.get(name))
          throw refuse("name_taken", `There is a worker ${name} already. Choose another name, or remove that one.`);
        if (store.read.workers.all().length >= MAX_WORKERS)
          throw refuse("too_many_workers", `A coordinator has at most ${MAX_WORKERS} workers. Remove one first.`);
        const { secret } = issueToken(keyring, "worker", name, []);
        // What an earlier worker of this name offered does not hold for this one.
        return { ...view(save({ ...find(name), draining: false, session: null, offer: null }), caller), secret };
      }),

    drainWorker: ({ name, draining }, caller) => promised(async () => view(save({ ...find(name), draining }), caller)),

    removeWorker: ({ name, force }) =>
      promised(async () => {
        const { tokenId } = find(name);
        const busy = fleet.presenceOf(name) === "lost" ? 0 : store.read.runs.busyOn(name);
        if (busy > 0 && !force)
          throw refuse(
            "worker_busy",
            `${name} is at work on ${count(busy, "run")}, whose current steps would be done again. Drain it and wait, or force this.`,
          );
        keyring.remove(tokenId);
        return { removed: name };
      }),
  };
};
