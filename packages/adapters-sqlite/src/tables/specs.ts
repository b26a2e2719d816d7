import type { Transaction } from "@railyard/core";
import { and, eq, gt, max, sql } from "drizzle-orm";
import type { Db } from "../connection.ts";
import { addenda, specs } from "../schema/index.ts";
import { rowsOf, writerOf } from "./prepared.ts";
import { specSearch } from "./spec-search.ts";

export function specTables(db: Db): Pick<Transaction, "specs" | "addenda"> {
  const one = rowsOf(
    db
      .select()
      .from(specs)
      .where(and(eq(specs.projectId, sql.placeholder("projectId")), eq(specs.id, sql.placeholder("id")))),
  );
  return {
    specs: {
      get: (projectId, id) => one({ projectId, id })[0],
      page: (projectId, { status, after = 0, limit }) =>
        db
          .select()
          .from(specs)
          .where(and(eq(specs.projectId, projectId), status && eq(specs.status, status), gt(specs.id, after)))
          .orderBy(specs.id)
          .limit(limit)
          .all(),
      ...specSearch(db),
      titled: (projectId, title) =>
        db
          .select()
          .from(specs)
          .where(and(eq(specs.projectId, projectId), eq(specs.title, title)))
          .all(),
      lastId: (projectId) =>
        db
          .select({ id: max(specs.id) })
          .from(specs)
          .where(eq(specs.projectId, projectId))
          .get()?.id ?? 0,
      put: writerOf(db, specs, [specs.projectId, specs.id]),
    },
    addenda: {
      of: (projectId, specId) =>
        db
          .select()
          .from(addenda)
          .where(and(eq(addenda.projectId, projectId), eq(addenda.specId, specId)))
          .orderBy(addenda.id)
          .all(),
      put: writerOf(db, addenda, [addenda.projectId, addenda.specId, addenda.id]),
    },
  };
}
