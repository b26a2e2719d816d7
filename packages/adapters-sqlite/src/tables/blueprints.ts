import type { Transaction } from "@railyard/core";
import { eq } from "drizzle-orm";
import type { Db } from "../connection.ts";
import { key, rowBy, rowsOf, writerOf } from "./prepared.ts";
import { blueprints } from "../schema/index.ts";

export function blueprintTables(db: Db): Pick<Transaction, "blueprints"> {
  const one = rowBy(db.select().from(blueprints).where(eq(blueprints.id, key)));
  const all = rowsOf(db.select().from(blueprints));
  const put = writerOf(db, blueprints, [blueprints.id]);
  return {
    blueprints: {
      get: (id) => one(id)?.blueprint,
      all: () => all().map(({ blueprint }) => blueprint),
      put: (blueprint) => put({ id: blueprint.id, blueprint }),
      remove: (id) => void db.delete(blueprints).where(eq(blueprints.id, id)).run(),
    },
  };
}
