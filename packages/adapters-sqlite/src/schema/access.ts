import { offerSchema, tokenViewSchema } from "@railyard/core";
import { sqliteTable, text } from "drizzle-orm/sqlite-core";
import { flag, id, json } from "./columns.ts";

export const tokens = sqliteTable("tokens", {
  id: id(),
  kind: text({ enum: ["token", "agent", "worker", "session"] }).notNull(),
  name: text().notNull(),
  tiers: json(tokenViewSchema.shape.tiers).notNull(),
  hash: text().notNull().unique(),
  keyHash: text(),
  createdAt: text().notNull(),
  lastUsedAt: text(),
});

export const workers = sqliteTable("workers", {
  name: id(),
  draining: flag(),
  session: text(),
  offer: json(offerSchema),
});
