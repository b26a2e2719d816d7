import * as Effect from "effect/Effect";
import { isRefusal, messageOf } from "../errors.ts";
import { transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { Reader } from "../storage/store.ts";
import { makeRounds } from "../system/rounds.ts";
import { type Access, accessTo, reach, withoutSecrets } from "./access.ts";
import type { Connection, Parcel } from "./connection.ts";
import { post, saveConnection } from "./record.ts";
import { connectionAfter, parcelAfter } from "./retry.ts";

const EVENTS_AT_ONCE = 500;
const SENT_AT_ONCE = 8;
/** Past this, events stay unread until there is room again. */
const MAX_UNSENT = 10_000;
const KEPT_SENT = 500;
const WORTH_STAYING_MS = 15 * 60_000;

const dueAt = ({ notBefore }: Connection, parcel: Parcel) =>
  Date.parse(notBefore && notBefore > parcel.dueAt ? notBefore : parcel.dueAt);

/** Whether a server that leaves when it is idle should stay for the outbox. */
export const isSendingSoon = (reader: Reader, now: string) =>
  reader.connections
    .all()
    .filter(({ paused }) => !paused)
    .some((one) =>
      reader.outbox.heads(one.id, 1).some((parcel) => dueAt(one, parcel) < Date.parse(now) + WORTH_STAYING_MS),
    );

/** Turns events into rows of the outbox, and sends those. It holds nothing that a restart would lose. */
export function makeCourier(ports: Ports) {
  const { store, clock, ids, background } = ports;
  /** By connection, the lanes that are being sent. */
  const busy = new Map<string, Set<string>>();
  /** By connection, the last event that it did not want, where that is past its stored cursor. */
  const passedOver = new Map<string, number>();
  const all = () => store.read.connections.all();
  const { wake, stop } = makeRounds(
    ports,
    "Serving the outbox",
    () =>
      all()
        .filter(({ paused }) => !paused)
        .map(serveOrPause),
    () => all().length > 0,
  );

  /** The rows and the cursor are one transaction, so that no event is missed or taken twice. */
  function collect(connection: Connection, { kind, config }: Access) {
    const { id, cursor, projectId } = connection;
    const events = store.read.events.after(Math.max(cursor, passedOver.get(id) ?? 0), { limit: EVENTS_AT_ONCE });
    const last = events.at(-1);
    if (!last) return;
    const wanted = events.flatMap((event) => {
      const isOwn = projectId === null || event.projectId === null || event.projectId === projectId;
      // Telling of the outbox would fill it for ever.
      if (!isOwn || event.type.startsWith("connection.")) return [];
      return kind.wants(event, connection, config).map((want) => ({ event, want }));
    });
    // Looking at a few again after a restart is cheaper than a write for each.
    if (wanted.length === 0 && last.id - cursor < 50) return void passedOver.set(id, last.id);
    if (wanted.length > 0 && store.read.outbox.count(id, ["pending", "parked"]) >= MAX_UNSENT) return;
    store.write((tx) => {
      for (const { event, want } of wanted) post(tx, ids, id, event, want, clock.now());
      tx.connections.put({ ...connection, cursor: last.id });
    });
    if (events.length === EVENTS_AT_ONCE) wake();
  }

  const send = Effect.fnUntraced(function* (connection: Connection, access: Access, parcel: Parcel) {
    const { id, event, begun } = parcel;
    if (!store.read.connections.get(connection.id)) return;
    if (!begun) yield* transact(store, (tx) => tx.outbox.put({ ...parcel, begun: true }));
    const outcome = yield* reach(ports, access, async (context) =>
      withoutSecrets(access, String(await access.kind.send({ id, event, isRepeat: begun }, connection, context))),
    );
    yield* transact(store, (tx) => {
      const current = tx.connections.get(connection.id);
      if (!current) return;
      const now = clock.now();
      tx.outbox.put(parcelAfter({ ...parcel, begun: true }, outcome, now));
      tx.outbox.trim(connection.id, KEPT_SENT);
      // What was refused of old credentials says nothing of new ones.
      const isSame = JSON.stringify(current.secrets) === JSON.stringify(connection.secrets);
      saveConnection(tx, isSame ? connectionAfter(current, outcome, now) : current, now);
    });
  });

  /** Gives the time at which it has to be looked at again. */
  function serve(connection: Connection): number {
    const access = accessTo(ports, connection);
    if (isRefusal(access)) throw access;
    collect(connection, access);
    const lanes = busy.get(connection.id) ?? new Set();
    busy.set(connection.id, lanes);
    for (const parcel of store.read.outbox.heads(connection.id, 2 * SENT_AT_ONCE)) {
      if (lanes.size >= SENT_AT_ONCE) break;
      if (lanes.has(parcel.lane)) continue;
      if (dueAt(connection, parcel) > Date.parse(clock.now())) return dueAt(connection, parcel);
      lanes.add(parcel.lane);
      // A try that could not be recorded is not repeated at once: the disk may be full.
      const free = Effect.sync(() => lanes.delete(parcel.lane));
      background.leave(
        `Sending ${parcel.id}`,
        send(connection, access, parcel).pipe(Effect.ensuring(free), Effect.andThen(Effect.sync(wake))),
      );
    }
    return Infinity;
  }

  function serveOrPause(connection: Connection) {
    try {
      return serve(connection);
    } catch (error) {
      if (isRefusal(error) && error.code === "disk_full") throw error;
      store.write((tx) => saveConnection(tx, { ...connection, paused: true, problem: messageOf(error) }, clock.now()));
      return Infinity;
    }
  }

  return {
    start() {
      store.onEvents(wake);
      wake();
    },
    stop,
  };
}
