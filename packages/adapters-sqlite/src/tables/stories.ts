import type { Transaction } from "@railyard/core";
import { and, count, desc, eq, getTableColumns, inArray, isNotNull, isNull, or, sql } from "drizzle-orm";
import type { Db } from "../connection.ts";
import { writerOf } from "./prepared.ts";
import { chronicles, explanations, fileChanges, runs } from "../schema/index.ts";

const ofItsRun = eq(fileChanges.runId, runs.id);
const columns = getTableColumns(fileChanges);

export function storyTables(db: Db): Transaction["stories"] {
  const putChronicle = writerOf(db, chronicles, [chronicles.runId]);
  const addChange = writerOf(db, fileChanges);
  const putExplanation = writerOf(db, explanations, [explanations.projectId, explanations.patchId]);
  return {
    unrecorded: (projectId) =>
      db
        .select({ id: runs.id })
        .from(runs)
        .leftJoin(chronicles, and(eq(chronicles.runId, runs.id), eq(chronicles.fence, runs.fence)))
        .where(
          and(
            eq(runs.projectId, projectId),
            eq(runs.purpose, "work"),
            isNotNull(runs.endedAt),
            isNull(chronicles.runId),
          ),
        )
        .orderBy(desc(sql`${runs}.rowid`))
        .all()
        .map(({ id }) => id),
    lost: (projectId) =>
      db
        .select({ count: count() })
        .from(chronicles)
        .innerJoin(runs, eq(chronicles.runId, runs.id))
        .where(and(eq(runs.projectId, projectId), eq(chronicles.lost, true)))
        .all()[0]?.count ?? 0,
    of: (repositoryId, path) =>
      db
        .select(columns)
        .from(fileChanges)
        .innerJoin(runs, ofItsRun)
        .where(
          and(
            eq(fileChanges.repositoryId, repositoryId),
            or(eq(fileChanges.path, path), eq(fileChanges.oldPath, path)),
          ),
        )
        .orderBy(sql`${runs}.rowid`)
        .all(),
    latest(repositoryIds, { runId, specId, offset, limit }) {
      // SQLite takes a group's other columns from the row that has the maximum.
      const last = sql`max(${runs.endedAt} || printf('%012d', ${runs}.rowid))`;
      return db
        .select({ change: columns, last })
        .from(fileChanges)
        .innerJoin(runs, ofItsRun)
        .where(
          and(
            inArray(fileChanges.repositoryId, [...repositoryIds]),
            isNotNull(runs.endedAt),
            runId === undefined ? undefined : eq(runs.id, runId),
            specId === undefined ? undefined : sql`${specId} in (select value from json_each(${runs.specIds}))`,
          ),
        )
        .groupBy(fileChanges.repositoryId, fileChanges.path)
        .orderBy(desc(last), fileChanges.repositoryId, fileChanges.path)
        .limit(limit)
        .offset(offset)
        .all()
        .map(({ change }) => change);
    },
    explanation: (projectId, patchId) =>
      db
        .select()
        .from(explanations)
        .where(and(eq(explanations.projectId, projectId), eq(explanations.patchId, patchId)))
        .get()?.explanation,
    record(chronicle, changes) {
      db.delete(fileChanges).where(eq(fileChanges.runId, chronicle.runId)).run();
      for (const change of changes) addChange(change);
      putChronicle(chronicle);
    },
    explain: (projectId, patchId, explanation) => putExplanation({ projectId, patchId, explanation }),
  };
}
