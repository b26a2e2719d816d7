import type { Transaction } from "@railyard/core";
import { and, count, desc, eq, inArray, ne, notInArray, sql } from "drizzle-orm";
import type { Db } from "../connection.ts";
import { key, rowBy, rowsOf, writerOf } from "./prepared.ts";
import { connections, outbox } from "../schema/index.ts";

const rowid = sql<number>`rowid`;

export function connectionTables(db: Db): Pick<Transaction, "connections" | "outbox"> {
  const one = rowBy(db.select().from(connections).where(eq(connections.id, key)));
  const all = rowsOf(db.select().from(connections).orderBy(rowid));
  const put = writerOf(db, connections, [connections.id]);
  const of = (id: string) => eq(outbox.connectionId, id);
  const inState = (id: string, state: typeof outbox.$inferSelect.state) => and(of(id), eq(outbox.state, state));
  return {
    connections: {
      get: (id) => one(id)?.connection,
      all: () => all().map(({ connection }) => connection),
      put: (connection) => put({ id: connection.id, connection }),
      remove: (id) => void db.delete(connections).where(eq(connections.id, id)).run(),
    },
    outbox: {
      heads(id, limit) {
        const firsts = db
          .select({ first: sql`min(rowid)` })
          .from(outbox)
          .where(inState(id, "pending"))
          .groupBy(outbox.lane);
        return db.select().from(outbox).where(inArray(rowid, firsts)).orderBy(outbox.dueAt, rowid).limit(limit).all();
      },
      latest: (id, { state, lane, limit }) =>
        db
          .select()
          .from(outbox)
          .where(and(state ? inState(id, state) : of(id), lane === undefined ? undefined : eq(outbox.lane, lane)))
          .orderBy(desc(rowid))
          .limit(limit)
          .all(),
      count: (id, states) =>
        db
          .select({ count: count() })
          .from(outbox)
          .where(and(of(id), inArray(outbox.state, states)))
          .all()[0]?.count ?? 0,
      put: writerOf(db, outbox, [outbox.id]),
      hasten: (id, dueAt) =>
        void db
          .update(outbox)
          .set({ state: "pending", failures: 0, dueAt })
          .where(and(of(id), ne(outbox.state, "sent")))
          .run(),
      remove: (id) => void db.delete(outbox).where(eq(outbox.id, id)).run(),
      trim(id, kept) {
        const latest = db.select({ rowid }).from(outbox).where(inState(id, "sent")).orderBy(desc(rowid)).limit(kept);
        db.delete(outbox)
          .where(and(inState(id, "sent"), notInArray(rowid, latest)))
          .run();
      },
    },
  };
}
