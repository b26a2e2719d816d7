import {
  type addendumSchema,
  attemptSchema,
  agentSchema,
  autopilotSchema,
  billings,
  blueprintSchema,
  connectionSchema,
  parcelSchema,
  parcelStates,
  costKinds,
  quotaSchema,
  decisions,
  definitionSchema,
  profileDefinitionSchema,
  deliverySchema,
  assistantSchema,
  entrySchema,
  eventSchema,
  explanationSchema,
  explorationSchema,
  type FileChange,
  levels,
  linkSchema,
  frozenSchema,
  guardSchema,
  healthSchema,
  messageSchema,
  offerSchema,
  originSchema,
  priorities,
  problemSchema,
  projectSchema,
  railSchema,
  receiptKinds,
  receiptSchema,
  repairSchema,
  repositorySchema,
  resolutionSchema,
  runSchema,
  runStatuses,
  settingsLayerSchema,
  specSchema,
  specStatuses,
  stepResultSchema,
  syncSchema,
  tokenViewSchema,
  turnSchema,
  usageSchema,
  writingKinds,
  writingSchema,
  writingStatuses,
} from "@railyard/core";
import { sql } from "drizzle-orm";
import { customType, index, integer, primaryKey, real, sqliteTable, text, unique } from "drizzle-orm/sqlite-core";
import type { z } from "zod";
import { validated } from "./validated.ts";

/** A JSON column that is validated when it is read. */
const json = <Value>(schema: z.ZodType<Value>) =>
  customType<{ data: Value; driverData: string }>({
    dataType: () => "text",
    toDriver: (value) => JSON.stringify(value),
    fromDriver: validated(schema),
  })();

const flag = () => integer({ mode: "boolean" }).notNull();
const id = () => text().primaryKey();

export const projects = sqliteTable("projects", {
  id: id(),
  name: text().notNull(),
  repositories: json(projectSchema.shape.repositories).notNull(),
  createdAt: text().notNull(),
});

const projectId = () =>
  text()
    .notNull()
    .references(() => projects.id);

export const settings = sqliteTable("settings", {
  /** A project's id, a further repository's, or `*` for all projects. */
  scope: id(),
  layer: json(settingsLayerSchema).notNull(),
});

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

export const blueprints = sqliteTable("blueprints", { id: id(), blueprint: json(blueprintSchema).notNull() });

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
  ],
);

const runId = () =>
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
    index("calls_by_start").on(table.startedAt),
    index("calls_by_status").on(table.status, table.provider),
  ],
);

export const loops = sqliteTable("loops", {
  id: id(),
  draft: json(definitionSchema).notNull(),
  published: json(definitionSchema),
  version: integer().notNull(),
  updatedAt: text().notNull(),
});

export const constants = sqliteTable("constants", { name: id(), value: text().notNull() });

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

export const profiles = sqliteTable(
  "profiles",
  {
    projectId: projectId(),
    name: text().notNull(),
    definition: json(profileDefinitionSchema).notNull(),
    updatedAt: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.name] })],
);

export const customAgents = sqliteTable(
  "custom_agents",
  {
    projectId: projectId(),
    name: text().notNull(),
    version: integer().notNull(),
    createdAt: text().notNull(),
    markdown: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.name, table.version] })],
);

export const mcpChecks = sqliteTable(
  "mcp_checks",
  {
    projectId: projectId(),
    name: text().notNull(),
    definition: text().notNull(),
    health: json(healthSchema).notNull(),
    checkedAt: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.name] })],
);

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

export const sites = sqliteTable("sites", {
  id: id(),
  repository: json(repositorySchema).notNull(),
  baseCommit: text().notNull(),
  createdAt: text().notNull(),
});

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
