import { explanationSchema, type FileChange } from "@railyard/core";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { flag, json } from "./columns.ts";
import { projectId } from "./projects.ts";
import { runId } from "./runs.ts";

export const chronicles = sqliteTable("chronicles", {
  runId: runId().primaryKey(),
  fence: integer().notNull(),
  lost: flag(),
});

export const fileChanges = sqliteTable(
  "file_changes",
  {
    runId: runId(),
    repositoryId: text().notNull(),
    path: text().notNull(),
    oldPath: text(),
    status: text().$type<FileChange["status"]>().notNull(),
    binary: flag(),
    added: integer().notNull(),
    removed: integer().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.runId, table.repositoryId, table.path] }),
    index("file_changes_by_path").on(table.repositoryId, table.path),
    index("file_changes_by_old_path").on(table.repositoryId, table.oldPath),
  ],
);

export const explanations = sqliteTable(
  "explanations",
  { projectId: projectId(), patchId: text().notNull(), explanation: json(explanationSchema).notNull() },
  (table) => [primaryKey({ columns: [table.projectId, table.patchId] })],
);
