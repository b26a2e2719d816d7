import { assistantSchema, entrySchema, explorationSchema, levels } from "@railyard/core";
import { index, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { id, json } from "./columns.ts";
import { projectId } from "./projects.ts";

export const missions = sqliteTable(
  "missions",
  {
    id: id(),
    projectId: projectId(),
    title: text().notNull(),
    level: text({ enum: levels }).notNull(),
    assistant: json(assistantSchema).notNull(),
    exploration: json(explorationSchema),
    createdAt: text().notNull(),
    updatedAt: text().notNull(),
  },
  (table) => [index("missions_by_time").on(table.projectId, table.updatedAt)],
);

export const missionEntries = sqliteTable(
  "mission_entries",
  {
    id: id(),
    missionId: text()
      .notNull()
      .references(() => missions.id),
    state: text().notNull(),
    entry: json(entrySchema).notNull(),
  },
  (table) => [
    index("mission_entries_by_mission").on(table.missionId),
    index("mission_entries_by_state").on(table.state),
  ],
);
