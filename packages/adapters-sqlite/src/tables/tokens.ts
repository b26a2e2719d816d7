import type { Transaction } from "@railyard/core";
import { eq } from "drizzle-orm";
import type { Db } from "../connection.ts";
import { tokens } from "../schema/index.ts";
import { inserted, key, rowBy, writerOf } from "./prepared.ts";

export const tokenTable = (db: Db): Pick<Transaction, "tokens"> => ({
  tokens: {
    get: rowBy(db.select().from(tokens).where(eq(tokens.id, key))),
    withHash: rowBy(db.select().from(tokens).where(eq(tokens.hash, key))),
    all: () => db.select().from(tokens).orderBy(inserted).all(),
    put: writerOf(db, tokens, [tokens.id]),
    remove: (id) => void db.delete(tokens).where(eq(tokens.id, id)).run(),
  },
});
