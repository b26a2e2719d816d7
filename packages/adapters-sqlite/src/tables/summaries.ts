import type { LedgerSummary, Reader, Usage } from "@railyard/core";
import { and, count, eq, gte, lt, min, sql } from "drizzle-orm";
import type { Db } from "../connection.ts";
import { calls, deliveries, runs } from "../schema/index.ts";
import { key, rowBy, rowsBy, rowsOf } from "./prepared.ts";

/** The longest report has 3,660 days. */
const MOST_REMEMBERED = 4000;

const inPeriod = and(gte(calls.startedAt, sql.placeholder("from")), lt(calls.startedAt, sql.placeholder("to")));
const tokens = (kind: keyof Usage) => sql<number>`total(${calls.usage} ->> ${kind})`;
const totals = {
  calls: count(),
  microUsd: sql<number>`total(${calls.microUsd})`,
  usage: {
    inputTokens: tokens("inputTokens"),
    outputTokens: tokens("outputTokens"),
    cacheReadTokens: tokens("cacheReadTokens"),
    cacheWriteTokens: tokens("cacheWriteTokens"),
  },
};

/** The ledger in sums. A period's are kept until one of its calls changes, or what became of their work. */
export function summariesOf(db: Db) {
  const { projectId, billing, costKind, provider, model, role } = calls;
  const kind = { projectId, billing, costKind, provider, model, role };
  const sums = rowsOf(
    db
      .select({ ...kind, ...totals })
      .from(calls)
      .where(inPeriod)
      .groupBy(...Object.values(kind)),
  );
  const sumsBySpecs = rowsOf(
    db
      .select({ projectId, billing, costKind, specIds: runs.specIds, ...totals })
      .from(calls)
      .leftJoin(runs, eq(runs.id, calls.runId))
      .where(inPeriod)
      .groupBy(projectId, runs.specIds, billing, costKind),
  );
  const mergedSpecs = rowsOf(
    db.selectDistinct({ projectId: sql<string>`latest.project_id`, specId: sql<number>`spec.value` }).from(
      sql`${deliveries} own
        cross join ${deliveries} latest on latest.root_id = own.root_id and latest.decision = 'merged'
          and latest.generation = (select max(generation) from ${deliveries} where root_id = own.root_id)
        cross join json_each(latest.head, '$.specIds') spec
        where own.id in (select delivery_id from ${runs} where id in (select run_id from ${calls} where ${inPeriod}))`,
    ),
  );
  const nextCall = rowBy(
    db
      .select({ at: min(calls.startedAt) })
      .from(calls)
      .where(gte(calls.startedAt, key)),
  );
  const callsOfLineage = rowsBy(
    db
      .select({ startedAt: calls.startedAt })
      .from(deliveries)
      .innerJoin(runs, eq(runs.deliveryId, deliveries.id))
      .innerJoin(calls, eq(calls.runId, runs.id))
      .where(eq(deliveries.rootId, key)),
  );

  const remembered = new Map<string, { from: string; to: string; summary: LedgerSummary }>();
  function forgetAt(time: string) {
    for (const [name, { from, to }] of remembered) if (from <= time && time < to) remembered.delete(name);
  }

  function summarize(from: string, to: string): LedgerSummary {
    const merged = new Map<string, number[]>();
    for (const { projectId: id, specId } of mergedSpecs({ from, to }))
      (merged.get(id) ?? merged.set(id, []).get(id))?.push(specId);
    return { sums: sums({ from, to }), mergedSpecIds: merged };
  }

  const read: Pick<Reader["calls"], "nextStart" | "summary" | "sumsBySpecs"> = {
    nextStart: (from) => nextCall(from)?.at ?? undefined,
    sumsBySpecs: (from, to) => sumsBySpecs({ from, to }),
    summary(from, to) {
      const name = `${from} ${to}`;
      const summary = remembered.get(name)?.summary ?? summarize(from, to);
      if (remembered.size >= MOST_REMEMBERED) remembered.clear();
      remembered.set(name, { from, to, summary });
      return summary;
    },
  };

  return {
    read,
    forgetAt,
    forgetLineage(rootId: string) {
      if (remembered.size > 0) for (const { startedAt } of callsOfLineage(rootId)) forgetAt(startedAt);
    },
  };
}

export type Summaries = ReturnType<typeof summariesOf>;
