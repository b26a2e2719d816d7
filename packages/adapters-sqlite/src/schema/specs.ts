import {
  type addendumSchema,
  originSchema,
  priorities,
  specSchema,
  specStatuses,
  writingKinds,
  writingSchema,
  writingStatuses,
} from "@railyard/core";
import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { z } from "zod";
import { flag, id, json } from "./columns.ts";
import { projectId } from "./projects.ts";

/** Written out, because SQLite uses an index on an expression only for a query that has the very same one. */
export const urgency = sql.raw(
  `case priority ${priorities.map((name, rank) => `when '${name}' then ${rank}`).join(" ")} end`,
);

export const specs = sqliteTable(
  "specs",
  {
    projectId: projectId(),
    id: integer().notNull(),
    title: text().notNull(),
    status: text({ enum: specStatuses }).notNull(),
    priority: text({ enum: priorities }).notNull(),
    labels: json(specSchema.shape.labels).notNull(),
    prerequisites: json(specSchema.shape.prerequisites).notNull(),
    repositoryIds: json(specSchema.shape.repositoryIds).notNull(),
    attachmentIds: json(specSchema.shape.attachmentIds).notNull(),
    parentId: integer(),
    childIds: json(specSchema.shape.childIds).notNull(),
    needsReview: flag(),
    ownerRunId: text(),
    createdAt: text().notNull(),
    updatedAt: text().notNull(),
    criteria: json(specSchema.shape.criteria).notNull(),
    description: text().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.id] }),
    index("specs_by_status").on(table.projectId, table.status, table.id),
    index("specs_by_urgency").on(table.projectId, urgency, table.id, table.status),
    index("specs_by_labels").on(table.projectId, table.labels),
    index("specs_that_wait")
      .on(table.projectId, table.prerequisites)
      .where(sql`prerequisites <> '[]'`),
    index("specs_by_title").on(table.projectId, table.title),
  ],
);

export const origins = sqliteTable(
  "origins",
  {
    projectId: projectId(),
    specId: integer().notNull(),
    format: text().notNull(),
    key: text().notNull(),
    scope: text(),
    title: text().notNull(),
    digest: text().notNull(),
    source: text().notNull(),
    importedAt: text().notNull(),
    fields: json(originSchema.shape.fields).notNull(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.specId] })],
);

export const addenda = sqliteTable(
  "addenda",
  {
    projectId: projectId(),
    specId: integer().notNull(),
    id: integer().notNull(),
    kind: text().$type<z.infer<typeof addendumSchema>["kind"]>().notNull(),
    title: text().notNull(),
    body: text().notNull(),
    status: text().$type<z.infer<typeof addendumSchema>["status"]>().notNull(),
    runId: text(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.specId, table.id] })],
);

export const attachments = sqliteTable(
  "attachments",
  {
    id: id(),
    projectId: projectId(),
    name: text().notNull(),
    mediaType: text().notNull(),
    bytes: integer().notNull(),
    createdAt: text().notNull(),
  },
  (table) => [index("attachments_by_project").on(table.projectId)],
);

export const writings = sqliteTable(
  "writings",
  {
    id: id(),
    projectId: projectId(),
    kind: text({ enum: writingKinds }).notNull(),
    specId: integer(),
    request: text().notNull(),
    attachmentIds: json(writingSchema.shape.attachmentIds).notNull(),
    status: text({ enum: writingStatuses }).notNull(),
    activity: text(),
    failure: json(writingSchema.shape.failure.unwrap()),
    callIds: json(writingSchema.shape.callIds).notNull(),
    startedAt: text().notNull(),
    endedAt: text(),
    proposal: json(writingSchema.shape.proposal.unwrap()),
    reply: text(),
  },
  (table) => [index("writings_by_status").on(table.status, table.projectId)],
);
