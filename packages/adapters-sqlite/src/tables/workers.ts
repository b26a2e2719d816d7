import type { Transaction } from "@railyard/core";
import { and, eq, type SQL } from "drizzle-orm";
import type { Db } from "../connection.ts";
import { key, rowBy, rowsOf, writerOf } from "./prepared.ts";
import { tokens, workers } from "../schema/index.ts";

/** A worker is its token, and has a row only for what has become known of it. */
export function workerTable(db: Db): Transaction["workers"] {
  const { draining, session, offer } = workers;
  const where = (condition?: SQL) =>
    db
      .select({ name: tokens.name, tokenId: tokens.id, draining, session, offer })
      .from(tokens)
      .leftJoin(workers, eq(workers.name, tokens.name))
      .where(and(eq(tokens.kind, "worker"), condition))
      .orderBy(tokens.name);
  const [one, all] = [rowBy(where(eq(tokens.name, key))), rowsOf(where())];
  const whole = (row: ReturnType<typeof all>[number]) => ({ ...row, draining: row.draining ?? false });
  return {
    get(name) {
      const row = one(name);
      return row && whole(row);
    },
    all: () => all().map(whole),
    put: writerOf(db, workers, [workers.name]),
  };
}
