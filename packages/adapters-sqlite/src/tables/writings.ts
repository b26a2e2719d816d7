import { openWritingStatuses, type Transaction } from "@railyard/core";
import { and, desc, eq, inArray, sql } from "drizzle-orm";
import type { Db } from "../connection.ts";
import { key, rowBy, rowsBy, rowsOf, writerOf } from "./prepared.ts";
import { attachments, writings } from "../schema/index.ts";

export const writingTables = (db: Db): Pick<Transaction, "attachments" | "writings"> => ({
  writings: {
    get: rowBy(db.select().from(writings).where(eq(writings.id, key))),
    latest: (projectId, { specId, all, limit }) =>
      db
        .select()
        .from(writings)
        .where(
          and(
            eq(writings.projectId, projectId),
            specId === undefined ? undefined : eq(writings.specId, specId),
            all ? undefined : inArray(writings.status, openWritingStatuses),
          ),
        )
        .orderBy(desc(sql`rowid`))
        .limit(limit)
        .all(),
    running: rowsOf(db.select().from(writings).where(eq(writings.status, "running"))),
    put: writerOf(db, writings, [writings.id]),
  },
  attachments: {
    get: rowBy(db.select().from(attachments).where(eq(attachments.id, key))),
    of: rowsBy(
      db
        .select()
        .from(attachments)
        .where(eq(attachments.projectId, key))
        .orderBy(sql`rowid`),
    ),
    put: writerOf(db, attachments, [attachments.id]),
    remove: (id) => void db.delete(attachments).where(eq(attachments.id, id)).run(),
  },
});
