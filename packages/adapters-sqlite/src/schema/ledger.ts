import { agentSchema, billings, costKinds, quotaSchema, turnSchema, usageSchema } from "@railyard/core";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { flag, id, json } from "./columns.ts";
import { attempts, runId, runs } from "./runs.ts";

export const calls = sqliteTable(
  "calls",
  {
    id: id(),
    /** A blueprint's calls have the id that its project will get. */
    projectId: text().notNull(),
    runId: text().references(() => runs.id),
    attemptId: text().references(() => attempts.id),
    role: text().notNull(),
    provider: text().notNull(),
    model: text(),
    billing: text({ enum: billings }).notNull(),
    sessionId: text(),
    status: text({ enum: ["running", "completed", "failed", "interrupted"] }).notNull(),
    usage: json(usageSchema),
    microUsd: integer(),
    costKind: text({ enum: costKinds }),
    countedMicroUsd: integer().notNull(),
    priced: flag(),
    activeMs: integer().notNull(),
    startedAt: text().notNull(),
    endedAt: text(),
  },
  (table) => [
    index("calls_by_run").on(table.runId),
    // It holds all that a budget is tested on.
    index("calls_by_start").on(table.startedAt, table.projectId, table.billing, table.countedMicroUsd),
    index("calls_by_status").on(table.status, table.provider),
  ],
);

export const turns = sqliteTable(
  "turns",
  {
    callId: id().references(() => calls.id),
    runId: runId(),
    stepId: text().notNull(),
    input: text().notNull(),
    agent: json(agentSchema).notNull(),
    request: json(turnSchema.shape.request).notNull(),
    answer: json(turnSchema.shape.answer.unwrap()),
  },
  (table) => [index("turns_by_run").on(table.runId)],
);

export const quotas = sqliteTable(
  "quotas",
  {
    provider: text().notNull(),
    billing: text({ enum: billings }).notNull(),
    heldUntil: text(),
    message: text().notNull(),
    windows: json(quotaSchema.shape.windows).notNull(),
  },
  (table) => [primaryKey({ columns: [table.provider, table.billing] })],
);
