import { refuse } from "../errors.ts";
import { event, type RailyardEvent } from "../events/event.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import type { Ids } from "../system/host.ts";
import { clip } from "../text/clip.ts";
import type { Connection } from "./connection.ts";
import type { Posting } from "./kind.ts";

export const findConnection = (reader: Reader, id: string) =>
  reader.connections.get(id) ??
  refuse(
    "connection_not_found",
    `There is no connection ${id}. \`railyard connection list\` shows those that there are.`,
  );

export const announce = (tx: Transaction, { id, projectId }: Connection, now: string) =>
  tx.events.append(event("connection.updated", now, { projectId }, { connectionId: id }));

export function saveConnection(tx: Transaction, connection: Connection, now: string) {
  tx.connections.put(connection);
  announce(tx, connection, now);
  return connection;
}

export const post = (
  tx: Transaction,
  ids: Ids,
  connectionId: string,
  about: RailyardEvent,
  { subject, lane = "", data }: Posting,
  now: string,
) =>
  tx.outbox.put({
    id: ids.next("msg"),
    connectionId,
    lane,
    subject: clip(subject, 200),
    event: { ...about, data: { ...about.data, ...data } },
    state: "pending",
    begun: false,
    failures: 0,
    tries: [],
    dueAt: now,
    createdAt: now,
  });
