import type { Transaction } from "@railyard/core";
import { eq } from "drizzle-orm";
import type { Db } from "../connection.ts";
import { constants, loops } from "../schema/index.ts";
import { inserted, key, rowBy, rowsOf, writerOf } from "./prepared.ts";

export const loopTables = (db: Db): Pick<Transaction, "loops" | "constants"> => ({
  loops: {
    get: rowBy(db.select().from(loops).where(eq(loops.id, key))),
    all: rowsOf(db.select().from(loops).orderBy(inserted)),
    put: writerOf(db, loops, [loops.id]),
    remove: (id) => void db.delete(loops).where(eq(loops.id, id)).run(),
  },
  constants: {
    all: rowsOf(db.select().from(constants).orderBy(constants.name)),
    put: writerOf(db, constants, [constants.name]),
    remove: (name) => void db.delete(constants).where(eq(constants.name, name)).run(),
  },
});
