import {
  attemptSchema,
  frozenSchema,
  guardSchema,
  messageSchema,
  priorities,
  problemSchema,
  receiptKinds,
  receiptSchema,
  repairSchema,
  resolutionSchema,
  runSchema,
  runStatuses,
  stepResultSchema,
} from "@railyard/core";
import { sql } from "drizzle-orm";
import { index, integer, primaryKey, real, sqliteTable, text, unique } from "drizzle-orm/sqlite-core";
import type { z } from "zod";
import { flag, id, json } from "./columns.ts";
import { deliveries } from "./deliveries.ts";
import { projectId } from "./projects.ts";

export const runs = sqliteTable(
  "runs",
  {
    id: id(),
    projectId: projectId(),
    deliveryId: text()
      .notNull()
      .references(() => deliveries.id),
    repositoryId: text().notNull(),
    purpose: text({ enum: ["work", "proof", "branch"] }).notNull(),
    parentId: text(),
    part: json(runSchema.shape.part.unwrap()),
    shares: json(runSchema.shape.shares).notNull(),
    specIds: json(runSchema.shape.specIds).notNull(),
    title: text().notNull(),
    priority: text({ enum: priorities }).notNull(),
    loop: text().notNull(),
    profile: text(),
    provider: text().notNull(),
    status: text({ enum: runStatuses }).notNull(),
    problem: json(problemSchema),
    resumeAt: text(),
    dismissed: flag(),
    fence: integer().notNull(),
    cancelRequested: flag(),
    takenOverAt: text(),
    slot: integer().notNull(),
    maxMicroUsd: integer(),
    maxTokens: integer(),
    maxMinutes: real(),
    variables: json(runSchema.shape.variables).notNull(),
    baseBranch: text().notNull(),
    baseCommit: text().notNull(),
    newBase: text(),
    branch: text(),
    hasBranch: flag(),
    worker: text(),
    worktree: text(),
    commit: text(),
    verifiedTree: text(),
    overridden: flag(),
    warnings: json(runSchema.shape.warnings).notNull(),
    createdAt: text().notNull(),
    endedAt: text(),
  },
  (table) => [
    index("runs_by_project").on(table.projectId),
    index("runs_by_delivery").on(table.deliveryId),
    index("runs_by_parent").on(table.parentId),
    index("runs_by_status").on(table.status),
    index("runs_with_worktree")
      .on(table.worker)
      .where(sql`worktree is not null`),
  ],
);

export const runId = () =>
  text()
    .notNull()
    .references(() => runs.id);

/** Apart from `runs`, because it is large and lists never need it. */
export const frozenRuns = sqliteTable("frozen_runs", {
  runId: runId().primaryKey(),
  frozen: json(frozenSchema).notNull(),
});

export const attempts = sqliteTable(
  "attempts",
  {
    id: id(),
    runId: runId(),
    stepId: text().notNull(),
    fence: integer().notNull(),
    result: json(stepResultSchema),
    resolution: json(resolutionSchema),
    worker: text(),
    pid: integer(),
    sessionId: text(),
    guard: json(guardSchema),
    snapshot: json(attemptSchema.shape.snapshot.unwrap()),
    startedAt: text().notNull(),
    endedAt: text(),
  },
  (table) => [unique("attempts_by_fence").on(table.runId, table.fence)],
);

const attemptId = () =>
  text()
    .notNull()
    .references(() => attempts.id);

export const messages = sqliteTable(
  "messages",
  {
    id: id(),
    runId: runId(),
    text: text().notNull(),
    sentAt: text().notNull(),
    read: json(messageSchema.shape.read.unwrap()),
  },
  (table) => [index("messages_by_run").on(table.runId)],
);

export const finishRequests = sqliteTable(
  "finish_requests",
  { attemptId: id().references(() => attempts.id), runId: runId(), requestedAt: text().notNull() },
  (table) => [index("finish_requests_by_run").on(table.runId)],
);

export const repairs = sqliteTable(
  "repairs",
  {
    runId: runId(),
    operationId: text().notNull(),
    request: text().notNull(),
    subject: json(repairSchema.shape.subject).notNull(),
    reason: text().notNull(),
    status: text().$type<z.infer<typeof repairSchema>["status"]>().notNull(),
    output: text().notNull(),
    createdAt: text().notNull(),
    endedAt: text(),
  },
  (table) => [
    primaryKey({ columns: [table.runId, table.operationId] }),
    index("repairs_pending")
      .on(table.runId)
      .where(sql`status = 'pending'`),
  ],
);

export const receipts = sqliteTable(
  "receipts",
  {
    id: id(),
    runId: runId(),
    attemptId: attemptId(),
    kind: text({ enum: receiptKinds }).notNull(),
    tree: text().notNull(),
    variables: json(receiptSchema.shape.variables).notNull(),
    checks: json(receiptSchema.shape.checks).notNull(),
    stable: flag(),
    excused: flag(),
    strongRepair: json(receiptSchema.shape.strongRepair.unwrap()),
    createdAt: text().notNull(),
  },
  (table) => [index("receipts_by_run").on(table.runId), index("receipts_by_tree").on(table.tree)],
);
