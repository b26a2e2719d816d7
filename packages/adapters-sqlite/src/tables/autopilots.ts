import { type Transaction } from "@railyard/core";
import { and, desc, eq, isNull, sql } from "drizzle-orm";
import type { Db } from "../connection.ts";
import { key, rowBy, rowsOf, writerOf } from "./prepared.ts";
import { autopilots } from "../schema/index.ts";

export const autopilotTable = (db: Db): Transaction["autopilots"] => ({
  get: rowBy(db.select().from(autopilots).where(eq(autopilots.id, key))),
  latest: (projectId, limit) =>
    db
      .select()
      .from(autopilots)
      .where(eq(autopilots.projectId, projectId))
      .orderBy(desc(sql`rowid`))
      .limit(limit)
      .all(),
  after(id) {
    const own = (column: string) => sql`(select ${sql.raw(column)} from ${autopilots} where id = ${id})`;
    const isLater = and(eq(autopilots.projectId, own("project_id")), sql`rowid > ${own("rowid")}`);
    return db
      .select()
      .from(autopilots)
      .where(isLater)
      .orderBy(sql`rowid`)
      .limit(1)
      .all()[0];
  },
  open: rowsOf(db.select().from(autopilots).where(isNull(autopilots.endedAt))),
  put: writerOf(db, autopilots, [autopilots.id]),
});
