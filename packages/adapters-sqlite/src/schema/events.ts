import { eventSchema } from "@railyard/core";
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { json } from "./columns.ts";

export const events = sqliteTable(
  "events",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    type: text().notNull(),
    at: text().notNull(),
    projectId: text(),
    runId: text(),
    data: json(eventSchema.shape.data).notNull(),
  },
  (table) => [index("events_by_project").on(table.projectId)],
);
