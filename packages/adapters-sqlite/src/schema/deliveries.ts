import { autopilotSchema, decisions, deliverySchema, railSchema } from "@railyard/core";
import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text, unique } from "drizzle-orm/sqlite-core";
import { flag, id, json } from "./columns.ts";
import { projectId } from "./projects.ts";

export const rails = sqliteTable(
  "rails",
  {
    projectId: projectId(),
    railIndex: integer().notNull(),
    name: text(),
    provider: text(),
    profile: text(),
    specIds: json(railSchema.shape.specIds).notNull(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.railIndex] })],
);

const delivery = deliverySchema.shape;

export const deliveries = sqliteTable(
  "deliveries",
  {
    id: id(),
    projectId: projectId(),
    repositoryId: text().notNull(),
    railIndex: integer().notNull(),
    decision: text({ enum: decisions }).notNull(),
    priorDecision: text({ enum: decisions }),
    version: integer().notNull(),
    rootId: text().notNull(),
    generation: integer().notNull(),
    supersedesId: text(),
    restoredFromId: text(),
    stackedOnId: text(),
    jointRootIds: json(delivery.jointRootIds).notNull(),
    continuation: flag(),
    specIds: json(delivery.specIds).notNull(),
    baseBranch: text().notNull(),
    baseCommit: text().notNull(),
    head: json(delivery.head.unwrap()),
    remote: json(delivery.remote).notNull(),
    pullRequest: json(delivery.pullRequest.unwrap()),
    failure: json(delivery.failure.unwrap()),
    lease: json(delivery.lease.unwrap()),
    request: json(delivery.request.unwrap()),
    untidy: flag(),
    warnings: json(delivery.warnings).notNull(),
    flags: json(delivery.flags).notNull(),
    watch: json(delivery.watch).notNull(),
    origin: json(delivery.origin).notNull(),
    createdAt: text().notNull(),
    updatedAt: text().notNull(),
  },
  (table) => [
    index("deliveries_by_decision").on(table.projectId, table.decision),
    unique("deliveries_by_generation").on(table.rootId, table.generation),
    index("deliveries_owed")
      .on(table.id)
      .where(sql`lease is not null or untidy = 1`),
  ],
);

export const autopilots = sqliteTable(
  "autopilots",
  {
    id: id(),
    projectId: projectId(),
    state: text({ enum: ["on", "paused", "done", "cancelled"] }).notNull(),
    note: text(),
    label: text(),
    accept: flag(),
    stack: flag(),
    pauseAfterEach: flag(),
    hasLaunched: flag(),
    slots: integer().notNull(),
    turn: integer(),
    createdAt: text().notNull(),
    endedAt: text(),
    specIds: json(autopilotSchema.shape.specIds).notNull(),
    bases: json(autopilotSchema.shape.bases).notNull(),
    options: json(autopilotSchema.shape.options).notNull(),
    landed: json(autopilotSchema.shape.landed).notNull(),
    entries: json(autopilotSchema.shape.entries).notNull(),
    variables: json(autopilotSchema.shape.variables).notNull(),
    env: json(autopilotSchema.shape.env).notNull(),
    secrets: json(autopilotSchema.shape.secrets).notNull(),
  },
  (table) => [index("autopilots_by_project").on(table.projectId), index("autopilots_by_end").on(table.endedAt)],
);
