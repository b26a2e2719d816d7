import {
  type CallRange,
  decisions,
  type Frozen,
  type NewEvent,
  terminalDecisions,
  type Transaction,
  unfinishedStatuses,
} from "@railyard/core";
import { and, count, desc, eq, gt, gte, inArray, isNotNull, lt, max, not, or, sql, sum } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import { blueprintTables } from "./blueprint-tables.ts";
import { autopilotTable } from "./autopilot-table.ts";
import { connectionTables } from "./connection-tables.ts";
import type { Db } from "./connection.ts";
import { key, rowBy, rowsBy, rowsOf, writerOf } from "./prepared.ts";
import { missionTables } from "./mission-tables.ts";
import { profileTables } from "./profile-tables.ts";
import * as table from "./schema.ts";
import { specSearch } from "./spec-search.ts";
import { trackerTables } from "./tracker-tables.ts";
import { originTable } from "./origin-table.ts";
import { storyTables } from "./story-tables.ts";
import { workerTable } from "./worker-table.ts";
import { writingTables } from "./writing-tables.ts";

const ALL_PROJECTS = "*";
const REMEMBERED_RUNS = 256;
const undecided = decisions.filter((decision) => !terminalDecisions.some((terminal) => terminal === decision));

/** A new row gets a higher one than any that is there, so it is the order of insertion. */
const inserted = sql`rowid`;

const olderThan = (rows: SQLiteTable, id: string | undefined) =>
  id === undefined ? undefined : sql`rowid < (select rowid from ${rows} where id = ${id})`;

const callsIn = ({ projectId, from, to, billings, role }: CallRange) =>
  and(
    gte(table.calls.startedAt, from),
    lt(table.calls.startedAt, to),
    projectId === null ? undefined : eq(table.calls.projectId, projectId),
    billings && inArray(table.calls.billing, billings),
    role === undefined ? undefined : eq(table.calls.role, role),
  );

export function tablesOf(db: Db, onEvent: (event: NewEvent) => void): Transaction {
  const { projects, settings, specs, addenda, rails, deliveries, tokens, events } = table;
  const { runs, frozenRuns, attempts, calls, quotas, turns, receipts, repairs } = table;
  const { mcpChecks, sites } = table;
  const { loops, constants, messages, finishRequests } = table;

  const upsert = <Table extends SQLiteTable>(into: Table, ...target: SQLiteColumn[]) => writerOf(db, into, target);
  const insertEvent = writerOf(db, events);

  const settingsOf = rowBy(db.select().from(settings).where(eq(settings.scope, key)));
  const frozenRun = rowBy(db.select().from(frozenRuns).where(eq(frozenRuns.runId, key)));
  /** What a run froze never changes, and is long to parse. */
  const lately = new Map<string, Frozen>();
  const isUnfinished = inArray(runs.status, unfinishedStatuses);
  const hasOpenParts = sql`exists (select 1 from ${runs} part where part.parent_id = runs.id and part.ended_at is null)`;
  const running = rowsOf(db.select({ runs: count() }).from(runs).where(eq(runs.status, "running")));
  const busyOn = rowBy(
    db
      .select({ runs: count() })
      .from(runs)
      .where(and(inArray(runs.status, ["queued", "running"]), eq(runs.worker, key), not(hasOpenParts))),
  );

  return {
    projects: {
      get: rowBy(db.select().from(projects).where(eq(projects.id, key))),
      all: rowsOf(db.select().from(projects).orderBy(inserted)),
      put: upsert(projects, projects.id),
      remove(id) {
        db.delete(rails).where(eq(rails.projectId, id)).run();
        db.delete(settings).where(eq(settings.scope, id)).run();
        db.delete(projects).where(eq(projects.id, id)).run();
      },
    },
    autopilots: autopilotTable(db),
    ...connectionTables(db),
    ...trackerTables(db),
    settings: {
      get: (projectId) => settingsOf(projectId ?? ALL_PROJECTS)?.layer ?? {},
      put: (projectId, layer) => upsert(settings, settings.scope)({ scope: projectId ?? ALL_PROJECTS, layer }),
    },
    specs: {
      get: (projectId, id) =>
        db
          .select()
          .from(specs)
          .where(and(eq(specs.projectId, projectId), eq(specs.id, id)))
          .get(),
      page: (projectId, { status, after = 0, limit }) =>
        db
          .select()
          .from(specs)
          .where(and(eq(specs.projectId, projectId), status && eq(specs.status, status), gt(specs.id, after)))
          .orderBy(specs.id)
          .limit(limit)
          .all(),
      ...specSearch(db),
      titled: (projectId, title) =>
        db
          .select()
          .from(specs)
          .where(and(eq(specs.projectId, projectId), eq(specs.title, title)))
          .all(),
      lastId: (projectId) =>
        db
          .select({ id: max(specs.id) })
          .from(specs)
          .where(eq(specs.projectId, projectId))
          .get()?.id ?? 0,
      put: upsert(specs, specs.projectId, specs.id),
    },
    origins: originTable(db),
    ...writingTables(db),
    ...blueprintTables(db),
    addenda: {
      of: (projectId, specId) =>
        db
          .select()
          .from(addenda)
          .where(and(eq(addenda.projectId, projectId), eq(addenda.specId, specId)))
          .orderBy(addenda.id)
          .all(),
      put: upsert(addenda, addenda.projectId, addenda.specId, addenda.id),
    },
    rails: {
      of: rowsBy(db.select().from(rails).where(eq(rails.projectId, key)).orderBy(rails.railIndex)),
      put: upsert(rails, rails.projectId, rails.railIndex),
      remove: (projectId, railIndex) =>
        void db
          .delete(rails)
          .where(and(eq(rails.projectId, projectId), eq(rails.railIndex, railIndex)))
          .run(),
    },
    deliveries: {
      get: rowBy(db.select().from(deliveries).where(eq(deliveries.id, key))),
      undecided: (projectId) =>
        db
          .select()
          .from(deliveries)
          .where(and(eq(deliveries.projectId, projectId), inArray(deliveries.decision, undecided)))
          .orderBy(inserted)
          .all(),
      page: (projectId, { before, limit, ...query }) =>
        db
          .select()
          .from(deliveries)
          .where(
            and(
              eq(deliveries.projectId, projectId),
              query.undecided ? inArray(deliveries.decision, undecided) : undefined,
              olderThan(deliveries, before),
            ),
          )
          .orderBy(desc(inserted))
          .limit(limit)
          .all(),
      lineage: rowsBy(db.select().from(deliveries).where(eq(deliveries.rootId, key)).orderBy(deliveries.generation)),
      owed: () =>
        db
          .select()
          .from(deliveries)
          .where(sql`lease is not null or untidy = 1`)
          .all(),
      put: upsert(deliveries, deliveries.id),
    },
    runs: {
      get: rowBy(db.select().from(runs).where(eq(runs.id, key))),
      page: (projectId, { before, limit, dismissed }) =>
        db
          .select()
          .from(runs)
          .where(
            and(
              eq(runs.projectId, projectId),
              eq(runs.purpose, "work"),
              dismissed ? undefined : eq(runs.dismissed, false),
              olderThan(runs, before),
            ),
          )
          .orderBy(desc(inserted))
          .limit(limit)
          .all(),
      ofDelivery: rowsBy(db.select().from(runs).where(eq(runs.deliveryId, key)).orderBy(inserted)),
      parts: rowsBy(db.select().from(runs).where(eq(runs.parentId, key)).orderBy(inserted)),
      unfinished: rowsOf(db.select().from(runs).where(isUnfinished).orderBy(inserted)),
      notRunning: rowsOf(
        db
          .select()
          .from(runs)
          .where(inArray(runs.status, ["queued", "waiting"]))
          .orderBy(inserted),
      ),
      countRunning: () => running()[0]?.runs ?? 0,
      withWorktree: rowsOf(db.select().from(runs).where(isNotNull(runs.worktree)).orderBy(inserted)),
      heldBy: rowsBy(
        db
          .select()
          .from(runs)
          .where(and(eq(runs.worker, key), or(isUnfinished, isNotNull(runs.worktree))))
          .orderBy(inserted),
      ),
      busyOn: (worker) => busyOn(worker)?.runs ?? 0,
      frozen(runId) {
        const frozen = lately.get(runId) ?? frozenRun(runId)?.frozen;
        if (!frozen) throw new Error(`${runId} was stored without what it froze`);
        lately.delete(runId);
        lately.set(runId, frozen);
        if (lately.size > REMEMBERED_RUNS) lately.delete(lately.keys().next().value ?? "");
        return frozen;
      },
      put: upsert(runs, runs.id),
      freeze: (runId, frozen) => void db.insert(frozenRuns).values({ runId, frozen }).run(),
    },
    attempts: {
      of: rowsBy(db.select().from(attempts).where(eq(attempts.runId, key)).orderBy(attempts.fence)),
      get: rowBy(db.select().from(attempts).where(eq(attempts.id, key))),
      put: upsert(attempts, attempts.id),
    },
    calls: {
      of: rowsBy(db.select().from(calls).where(eq(calls.runId, key)).orderBy(inserted)),
      get: rowBy(db.select().from(calls).where(eq(calls.id, key))),
      running: rowsOf(db.select().from(calls).where(eq(calls.status, "running"))),
      latestCompleted: (provider, limit) =>
        db
          .select()
          .from(calls)
          .where(and(eq(calls.status, "completed"), eq(calls.provider, provider)))
          .orderBy(desc(inserted))
          .limit(limit)
          .all(),
      within: (range, { after, limit } = { limit: Number.MAX_SAFE_INTEGER }) =>
        db
          .select()
          .from(calls)
          .where(
            and(
              callsIn(range),
              after === undefined ? undefined : sql`rowid > (select rowid from ${calls} where id = ${after})`,
            ),
          )
          .orderBy(inserted)
          .limit(limit)
          .all(),
      spent: (range) =>
        Number(
          db
            .select({ spent: sum(calls.countedMicroUsd) })
            .from(calls)
            .where(callsIn(range))
            .get()?.spent ?? 0,
        ),
      put: upsert(calls, calls.id),
    },
    loops: {
      get: rowBy(db.select().from(loops).where(eq(loops.id, key))),
      all: rowsOf(db.select().from(loops).orderBy(inserted)),
      put: upsert(loops, loops.id),
      remove: (id) => void db.delete(loops).where(eq(loops.id, id)).run(),
    },
    constants: {
      all: rowsOf(db.select().from(constants).orderBy(constants.name)),
      put: upsert(constants, constants.name),
      remove: (name) => void db.delete(constants).where(eq(constants.name, name)).run(),
    },
    quotas: {
      all: rowsOf(db.select().from(quotas)),
      put: upsert(quotas, quotas.provider, quotas.billing),
    },
    ...profileTables(db),
    ...missionTables(db),
    stories: storyTables(db),
    mcpChecks: {
      of: rowsBy(db.select().from(mcpChecks).where(eq(mcpChecks.projectId, key))),
      put: upsert(mcpChecks, mcpChecks.projectId, mcpChecks.name),
    },
    sites: {
      all: rowsOf(db.select().from(sites)),
      put: upsert(sites, sites.id),
      remove: (id) => void db.delete(sites).where(eq(sites.id, id)).run(),
    },
    turns: {
      of: rowsBy(db.select().from(turns).where(eq(turns.runId, key)).orderBy(inserted)),
      put: upsert(turns, turns.callId),
      remove: (callId) => void db.delete(turns).where(eq(turns.callId, callId)).run(),
    },
    messages: {
      of: rowsBy(db.select().from(messages).where(eq(messages.runId, key)).orderBy(inserted)),
      put: upsert(messages, messages.id),
    },
    finishRequests: {
      of: rowsBy(db.select().from(finishRequests).where(eq(finishRequests.runId, key))),
      put: upsert(finishRequests, finishRequests.attemptId),
    },
    repairs: {
      of: rowsBy(db.select().from(repairs).where(eq(repairs.runId, key)).orderBy(inserted)),
      pending: () =>
        db
          .select()
          .from(repairs)
          .where(sql`status = 'pending'`)
          .all(),
      put: upsert(repairs, repairs.runId, repairs.operationId),
    },
    receipts: {
      of: rowsBy(db.select().from(receipts).where(eq(receipts.runId, key)).orderBy(inserted)),
      forTree: rowsBy(db.select().from(receipts).where(eq(receipts.tree, key)).orderBy(inserted)),
      put: upsert(receipts, receipts.id),
    },
    workers: workerTable(db),
    tokens: {
      get: rowBy(db.select().from(tokens).where(eq(tokens.id, key))),
      withHash: rowBy(db.select().from(tokens).where(eq(tokens.hash, key))),
      all: () => db.select().from(tokens).orderBy(inserted).all(),
      put: upsert(tokens, tokens.id),
      remove: (id) => void db.delete(tokens).where(eq(tokens.id, id)).run(),
    },
    events: {
      after: (id, { projectId, limit }) =>
        db
          .select()
          .from(events)
          .where(and(gt(events.id, id), projectId === undefined ? undefined : eq(events.projectId, projectId)))
          .orderBy(events.id)
          .limit(limit)
          .all(),
      lastId: () =>
        db
          .select({ id: max(events.id) })
          .from(events)
          .get()?.id ?? 0,
      append(event) {
        insertEvent(event);
        onEvent(event);
      },
    },
  };
}
