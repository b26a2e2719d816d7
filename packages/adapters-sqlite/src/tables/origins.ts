import type { Transaction } from "@railyard/core";
import { and, eq } from "drizzle-orm";
import type { Db } from "../connection.ts";
import { key, rowsBy, writerOf } from "./prepared.ts";
import { origins } from "../schema/index.ts";

export const originTable = (db: Db): Transaction["origins"] => ({
  get: (projectId, specId) =>
    db
      .select()
      .from(origins)
      .where(and(eq(origins.projectId, projectId), eq(origins.specId, specId)))
      .get(),
  of: rowsBy(db.select().from(origins).where(eq(origins.projectId, key)).orderBy(origins.specId)),
  put: writerOf(db, origins, [origins.projectId, origins.specId]),
});
