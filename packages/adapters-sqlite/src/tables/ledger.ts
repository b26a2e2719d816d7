import type { CallRange, Transaction } from "@railyard/core";
import { and, desc, eq, gte, inArray, lt, sql, sum } from "drizzle-orm";
import type { Db } from "../connection.ts";
import { calls, quotas, turns } from "../schema/index.ts";
import { inserted, key, rowBy, rowsBy, rowsOf, writerOf } from "./prepared.ts";
import type { Summaries } from "./summaries.ts";

const callsIn = ({ projectId, from, to, billings, role }: CallRange) =>
  and(
    gte(calls.startedAt, from),
    lt(calls.startedAt, to),
    projectId === null ? undefined : eq(calls.projectId, projectId),
    billings && inArray(calls.billing, billings),
    role === undefined ? undefined : eq(calls.role, role),
  );

export function ledgerTables(db: Db, summaries: Summaries): Pick<Transaction, "calls" | "turns" | "quotas"> {
  const put = writerOf(db, calls, [calls.id]);
  return {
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
      ...summaries.read,
      put(call) {
        put(call);
        summaries.forgetAt(call.startedAt);
      },
    },
    turns: {
      of: rowsBy(db.select().from(turns).where(eq(turns.runId, key)).orderBy(inserted)),
      put: writerOf(db, turns, [turns.callId]),
      remove: (callId) => void db.delete(turns).where(eq(turns.callId, callId)).run(),
    },
    quotas: {
      all: rowsOf(db.select().from(quotas)),
      put: writerOf(db, quotas, [quotas.provider, quotas.billing]),
    },
  };
}
