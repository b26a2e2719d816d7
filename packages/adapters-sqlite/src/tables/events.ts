import type { NewEvent, Transaction } from "@railyard/core";
import { and, eq, gt, max } from "drizzle-orm";
import type { Db } from "../connection.ts";
import { events } from "../schema/index.ts";
import { writerOf } from "./prepared.ts";

export function eventTable(db: Db, onEvent: (event: NewEvent) => void): Pick<Transaction, "events"> {
  const insertEvent = writerOf(db, events);
  return {
    events: {
      after: (id, { projectId, limit }) =>
        db
          .select()
          .from(events)
          .where(and(gt(events.id, id), projectId === undefined ? undefined : eq(events.projectId, projectId)))
          .orderBy(events.id)
          .limit(limit)
          .all(),
      lastId: () =>
        db
          .select({ id: max(events.id) })
          .from(events)
          .get()?.id ?? 0,
      append(event) {
        insertEvent(event);
        onEvent(event);
      },
    },
  };
}
