import { connectionSchema, parcelSchema, parcelStates, linkSchema, syncSchema } from "@railyard/core";
import { index, integer, primaryKey, sqliteTable, text, unique } from "drizzle-orm/sqlite-core";
import { flag, id, json } from "./columns.ts";
import { projectId } from "./projects.ts";

export const connections = sqliteTable("connections", { id: id(), connection: json(connectionSchema).notNull() });

export const outbox = sqliteTable(
  "outbox",
  {
    id: id(),
    connectionId: text()
      .notNull()
      .references(() => connections.id, { onDelete: "cascade" }),
    lane: text().notNull(),
    subject: text().notNull(),
    state: text({ enum: parcelStates }).notNull(),
    begun: flag(),
    failures: integer().notNull(),
    dueAt: text().notNull(),
    createdAt: text().notNull(),
    event: json(parcelSchema.shape.event).notNull(),
    tries: json(parcelSchema.shape.tries).notNull(),
  },
  (table) => [index("outbox_by_lane").on(table.connectionId, table.state, table.lane)],
);

export const links = sqliteTable(
  "issue_links",
  {
    projectId: projectId(),
    specId: integer().notNull(),
    place: text().notNull(),
    issueId: text(),
    link: json(linkSchema).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.specId, table.place] }),
    unique("one_spec_for_an_issue").on(table.projectId, table.place, table.issueId),
  ],
);

export const syncs = sqliteTable("tracker_syncs", {
  connectionId: id().references(() => connections.id, { onDelete: "cascade" }),
  sync: json(syncSchema).notNull(),
});
