import { RailyardError, refuse } from "../errors.ts";
import { changes } from "../events/changes.ts";
import { event } from "../events/event.ts";
import { resolveSettings } from "../settings/resolve.ts";
import type { Store } from "../storage/store.ts";
import type { Clock, Ids, Logger } from "../system/host.ts";
import type { Reply, Request, Requests } from "./requests.ts";
import type { Presence } from "./worker.ts";

const TICK_MS = 1000;
const LONGEST_POLL_SECONDS = 10;

interface Line {
  /** Ticks since it was heard, so that neither a sleep nor a stall of the coordinator counts against it. */
  quiet: number;
  presence: Presence;
  lastSeenAt: string | null;
  freeMb: number | null;
  /** Changes when the worker should look again at how its runs stand. */
  epoch: string;
  requests: Map<string, { request: Request; settle(reply: Reply): void }>;
  listeners: Set<() => void>;
}

const away = (name: string) =>
  refuse("worker_away", `The worker ${name}, which has the run's worktree, does not answer. Start it, or wait for it.`);

/** Which workers are there, and what they have been asked. It is memory only: after a restart, each gets its time anew. */
export function makeFleet({ store, clock, ids, logger }: { store: Store; clock: Clock; ids: Ids; logger: Logger }) {
  const lines = new Map<string, Line>();
  let cancelTick: (() => void) | undefined;
  let stopped = false;

  function patience() {
    const lost = resolveSettings({ global: store.read.settings.get(null) }).settings.workerLostSeconds;
    const poll = Math.min(LONGEST_POLL_SECONDS, lost / 3);
    return { poll, away: 2 * poll, lost };
  }

  function lineOf(name: string) {
    const line = lines.get(name) ?? {
      quiet: 0,
      presence: "away",
      lastSeenAt: null,
      freeMb: null,
      epoch: ids.next("epoch"),
      requests: new Map(),
      listeners: new Set(),
    };
    lines.set(name, line);
    if (!stopped) cancelTick ??= clock.after(TICK_MS, tick);
    return line;
  }

  function announce(name: string) {
    try {
      store.write((tx) => tx.events.append(event("worker.updated", clock.now(), { projectId: null }, { name })));
    } catch (error) {
      logger.error(`A change of the worker ${name} could not be stored`, error);
    }
  }

  function become(name: string, line: Line, presence: Presence) {
    if (line.presence === presence) return;
    line.presence = presence;
    announce(name);
  }

  /** A step waits for as long as its run does. Anything else has a person waiting. */
  function giveUp(name: string, { requests, presence }: Line) {
    for (const { request, settle } of requests.values())
      if (request.name !== "step") settle({ refusal: away(name).toJSON() });
      else if (presence === "lost") settle({ value: null });
  }

  function tick() {
    const limits = patience();
    for (const [name, line] of lines) {
      if (++line.quiet <= limits.away) continue;
      become(name, line, line.quiet > limits.lost ? "lost" : "away");
      giveUp(name, line);
    }
    cancelTick = stopped ? undefined : clock.after(TICK_MS, tick);
  }

  const notify = ({ listeners }: Line) => listeners.forEach((listener) => listener());
  const presenceOf = (name: string): Presence => (store.read.workers.get(name) ? lineOf(name).presence : "lost");

  /** Has the worker look again at how its runs stand. */
  function nudge(name: string) {
    const line = lineOf(name);
    line.epoch = ids.next("epoch");
    notify(line);
  }

  function forgetRemoved() {
    for (const [name, line] of lines) {
      if (store.read.workers.get(name)) continue;
      lines.delete(name);
      notify(line);
      giveUp(name, { ...line, presence: "lost" });
    }
  }

  return {
    presenceOf,
    nudge,
    sighting(name: string) {
      const { lastSeenAt, freeMb } = lineOf(name);
      return { lastSeenAt, freeMb };
    },

    /** Waits until there is something that the worker has not `seen`, or until it is time for its next sign of life. */
    async poll(name: string, { seen, freeMb }: { seen: string; freeMb: number }, signal: AbortSignal) {
      const line = lineOf(name);
      const hasMoreRoom = freeMb > (line.freeMb ?? Infinity) * 2;
      Object.assign(line, { quiet: 0, lastSeenAt: clock.now(), freeMb });
      if (hasMoreRoom) announce(name);
      become(name, line, "online");

      const due = new AbortController();
      const end = () => due.abort();
      const cancel = clock.after(patience().poll * 1000, end);
      signal.addEventListener("abort", end);
      const subscribe = (listener: () => void) => {
        line.listeners.add(listener);
        return () => line.listeners.delete(listener);
      };
      const state = () => [line.epoch, ...line.requests.keys()].join();
      // Steps that have been answered are no news.
      const isNews = () => [line.epoch, ...line.requests.keys()].some((id) => !seen.includes(id));
      for await (const _ of changes(subscribe, due.signal)) if (isNews() || lines.get(name) !== line) break;
      cancel();
      return { state: state(), epoch: line.epoch, requests: [...line.requests.values()].map(({ request }) => request) };
    },

    /** It has stopped in good order. Its runs wait for it as long as they would otherwise. */
    left: (name: string) => become(name, lineOf(name), "away"),

    /** Rejects with the worker's refusal, or with `worker_away`. After an abort, the worker ends what it was doing for it. */
    ask<Name extends keyof Requests>(
      worker: string,
      request: Omit<Request<Name>, "id">,
      signal?: AbortSignal,
    ): Promise<Requests[Name][1]> {
      return new Promise((resolve, reject) => {
        if (stopped || presenceOf(worker) === "lost") throw away(worker);
        signal?.throwIfAborted();
        const line = lineOf(worker);
        const id = ids.next("ask");
        function end() {
          line.requests.delete(id);
          signal?.removeEventListener("abort", withdraw);
        }
        function withdraw() {
          end();
          nudge(worker);
          reject(signal?.reason);
        }
        function settle(reply: Reply) {
          end();
          if ("value" in reply) return resolve(reply.value as Requests[Name][1]);
          const { error, message, ...details } = reply.refusal;
          reject(new RailyardError(error, message, details));
        }
        signal?.addEventListener("abort", withdraw);
        line.requests.set(id, { request: { id, ...request }, settle });
        notify(line);
      });
    },

    answer: (name: string, requestId: string, reply: Reply) => lineOf(name).requests.get(requestId)?.settle(reply),

    start() {
      for (const { name, offer } of store.read.workers.all()) if (offer) lineOf(name);
      store.onEvents((events) => {
        for (const { type, runId } of events) {
          if (type === "token.updated") forgetRemoved();
          const isSteered = runId !== null && (type === "run.message_sent" || type === "run.finish_requested");
          const worker = isSteered && store.read.runs.get(runId)?.worker;
          if (worker) nudge(worker);
        }
      });
    },

    stop() {
      stopped = true;
      cancelTick?.();
      for (const [name, line] of lines) giveUp(name, line);
    },
  };
}

export type Fleet = ReturnType<typeof makeFleet>;
