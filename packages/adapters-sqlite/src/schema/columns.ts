import { customType, integer, text } from "drizzle-orm/sqlite-core";
import type { z } from "zod";
import { validated } from "./validated.ts";

/** A JSON column that is validated when it is read. */
export const json = <Value>(schema: z.ZodType<Value>) =>
  customType<{ data: Value; driverData: string }>({
    dataType: () => "text",
    toDriver: (value) => JSON.stringify(value),
    fromDriver: validated(schema),
  })();

export const flag = () => integer({ mode: "boolean" }).notNull();
export const id = () => text().primaryKey();
