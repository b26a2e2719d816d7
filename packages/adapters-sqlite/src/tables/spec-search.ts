import type { SpecFilter, Transaction } from "@railyard/core";
import { and, count, eq, notInArray, or, type SQL, sql } from "drizzle-orm";
import type { Db } from "../connection.ts";
import { specs, urgency } from "../schema/specs.ts";
import { contains, wordsIn } from "./words.ts";

function holds(word: string) {
  const [, hash, number] = /^(#?)(\d{1,9})$/.exec(word) ?? [];
  if (hash) return eq(specs.id, Number(number));
  const has = (text: SQL) => contains(text, word);
  return or(
    number === undefined ? undefined : eq(specs.id, Number(number)),
    has(sql`${specs.title}`),
    has(sql`${specs.description}`),
    sql`exists (select 1 from json_each(${specs.labels}) where ${has(sql`value`)})`,
    sql`exists (select 1 from json_each(${specs.criteria}) where ${has(sql`value ->> 'text'`)})`,
  );
}

const matching = (projectId: string, { text = "", status, priority, label }: SpecFilter) =>
  and(
    eq(specs.projectId, projectId),
    status === "open" ? notInArray(specs.status, ["done", "cancelled"]) : status && eq(specs.status, status),
    priority && eq(specs.priority, priority),
    label === undefined ? undefined : sql`exists (select 1 from json_each(${specs.labels}) where value = ${label})`,
    ...wordsIn(text).map(holds),
  );

export const specSearch = (
  db: Db,
): Pick<Transaction["specs"], "search" | "labels" | "withAttachment" | "waitingFor"> => ({
  search(projectId, { offset, limit, ...filter }) {
    const { id, title, status, priority, labels, prerequisites, childIds, ownerRunId } = specs;
    const where = matching(projectId, filter);
    const found = db
      .select({ id, title, status, priority, labels, prerequisites, childIds, ownerRunId })
      .from(specs)
      .where(where)
      .orderBy(urgency, specs.id)
      .limit(limit)
      .offset(offset)
      .all();
    const isAll = offset === 0 && found.length < limit;
    return {
      specs: found,
      total: isAll ? found.length : (db.select({ total: count() }).from(specs).where(where).get()?.total ?? 0),
    };
  },
  withAttachment: (projectId, attachmentId) =>
    db
      .select({ id: specs.id })
      .from(specs)
      .where(
        and(
          eq(specs.projectId, projectId),
          sql`exists (select 1 from json_each(${specs.attachmentIds}) where value = ${attachmentId})`,
        ),
      )
      .all()
      .map(({ id }) => id),
  waitingFor: (projectId, ids) =>
    db
      .select()
      .from(specs)
      .where(sql`rowid in (select waiting.rowid from ${specs} waiting, json_each(prerequisites)
            where project_id = ${projectId} and prerequisites <> '[]' and value in ${ids})`)
      .orderBy(specs.id)
      .all(),
  // Specs share their sets of labels, so it leaps along the index from each set to the next.
  labels: (projectId) =>
    db
      .all<{ value: string }>(
        sql`with recursive sets(text) as (
          select '' union all
          select (select min(labels) from ${specs} where project_id = ${projectId} and labels > text) from sets where text is not null
        ) select distinct value from sets, json_each(nullif(text, '')) order by value collate nocase`,
      )
      .map(({ value }) => value),
});
