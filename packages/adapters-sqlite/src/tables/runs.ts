import { type Frozen, type Transaction, unfinishedStatuses } from "@railyard/core";
import { and, count, desc, eq, inArray, not, or, sql } from "drizzle-orm";
import type { Db } from "../connection.ts";
import { attempts, finishRequests, frozenRuns, messages, receipts, repairs, runs } from "../schema/index.ts";
import { inserted, key, olderThan, rowBy, rowsBy, rowsOf, writerOf } from "./prepared.ts";

const REMEMBERED_RUNS = 256;

export function runTables(
  db: Db,
): Pick<Transaction, "runs" | "attempts" | "receipts" | "messages" | "finishRequests" | "repairs"> {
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
  // As a set of rows, because for the sake of their order SQLite would rather read every run than use the index.
  const hasWorktree = sql`rowid in (select rowid from ${runs} where worktree is not null)`;

  return {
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
      withWorktree: rowsOf(db.select().from(runs).where(hasWorktree).orderBy(inserted)),
      heldBy: rowsBy(
        db
          .select()
          .from(runs)
          .where(and(eq(runs.worker, key), or(isUnfinished, hasWorktree)))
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
      put: writerOf(db, runs, [runs.id]),
      freeze: (runId, frozen) => void db.insert(frozenRuns).values({ runId, frozen }).run(),
    },
    attempts: {
      of: rowsBy(db.select().from(attempts).where(eq(attempts.runId, key)).orderBy(attempts.fence)),
      get: rowBy(db.select().from(attempts).where(eq(attempts.id, key))),
      put: writerOf(db, attempts, [attempts.id]),
    },
    receipts: {
      of: rowsBy(db.select().from(receipts).where(eq(receipts.runId, key)).orderBy(inserted)),
      forTree: rowsBy(db.select().from(receipts).where(eq(receipts.tree, key)).orderBy(inserted)),
      put: writerOf(db, receipts, [receipts.id]),
    },
    messages: {
      of: rowsBy(db.select().from(messages).where(eq(messages.runId, key)).orderBy(inserted)),
      put: writerOf(db, messages, [messages.id]),
    },
    finishRequests: {
      of: rowsBy(db.select().from(finishRequests).where(eq(finishRequests.runId, key))),
      put: writerOf(db, finishRequests, [finishRequests.attemptId]),
    },
    repairs: {
      of: rowsBy(db.select().from(repairs).where(eq(repairs.runId, key)).orderBy(inserted)),
      pending: () =>
        db
          .select()
          .from(repairs)
          .where(sql`status = 'pending'`)
          .all(),
      put: writerOf(db, repairs, [repairs.runId, repairs.operationId]),
    },
  };
}
