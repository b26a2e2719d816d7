import * as Effect from "effect/Effect";
import { isRefusal } from "../errors.ts";
import type { Ports } from "../ports.ts";
import { makeRounds } from "../system/rounds.ts";
import { digest } from "../text/digest.ts";
import { pull, syncOf, TOO_MANY } from "./inbound.ts";
import { open, trackerConnections } from "./lookup.ts";

const EVERY_MS = 60_000;
/** Finding that out takes many requests. */
const AFTER_TOO_MANY_MS = 3_600_000;

/** Reads each tracker every minute, and at once when its connection is new, changed or resumed. */
export function makePoller(ports: Ports) {
  const { store, clock, background } = ports;
  const busy = new Set<string>();
  let polled = new Map<string, { at: number; settings: string }>();
  const { wake, stop } = makeRounds(ports, "Looking at the trackers", round);

  function round(): number[] {
    const now = Date.parse(clock.now());
    const active = trackerConnections(ports).filter(({ connection }) => !connection.paused);
    polled = new Map([...polled].filter(([id]) => active.some(({ connection }) => connection.id === id)));
    return active.map((found) => {
      const { id, config, secrets, notBefore } = found.connection;
      // The courier pauses one that cannot be opened, and says why.
      const from = open(ports, found);
      if (isRefusal(from)) return now + EVERY_MS;
      const sync = syncOf(store.read, from, clock.now());
      if (sync.settings !== store.read.syncs.get(id)?.settings) store.write((tx) => tx.syncs.put(sync));
      const settings = digest([config, secrets]);
      const last = polled.get(id);
      const interval = sync.problem === TOO_MANY ? AFTER_TOO_MANY_MS : EVERY_MS;
      const dueAt = Math.max(
        last?.settings === settings ? last.at + interval : 0,
        notBefore ? Date.parse(notBefore) : 0,
      );
      if (dueAt > now) return dueAt;
      if (busy.has(id)) return now + EVERY_MS;
      busy.add(id);
      polled.set(id, { at: now, settings });
      const done = Effect.sync(() => {
        busy.delete(id);
        wake();
      });
      const work = pull(ports, from, false).pipe(
        Effect.catchIf(
          ({ code }) => code === "connection_failed",
          () => Effect.void,
        ),
      );
      background.leave(`Reading the tracker of ${id}`, Effect.ensuring(work, done));
      return now + EVERY_MS;
    });
  }

  return {
    start() {
      store.onEvents((events) => {
        if (events.some(({ type }) => type.startsWith("connection.") || type.startsWith("plugin."))) wake();
      });
      if (trackerConnections(ports).length > 0) wake();
    },
    stop,
  };
}
