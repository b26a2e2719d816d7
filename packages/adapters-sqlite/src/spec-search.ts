import { priorities, type SpecFilter, type Transaction } from "@railyard/core";
import { and, count, eq, notInArray, or, type SQL, sql } from "drizzle-orm";
import type { Db } from "./connection.ts";
import { specs } from "./schema.ts";
import { contains, wordsIn } from "./words.ts";

const urgency = sql`case ${specs.priority} ${sql.join(
  priorities.map((priority, rank) => sql`when ${priority} then ${rank}`),
  sql` `,
)} end`;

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
      .where(
        and(
          eq(specs.projectId, projectId),
          sql`exists (select 1 from json_each(${specs.prerequisites}) where value in ${ids})`,
        ),
      )
      .all(),
  labels: (projectId) =>
    db
      .all<{ value: string }>(
        sql`select distinct value from ${specs}, json_each(${specs.labels}) where ${specs.projectId} = ${projectId} order by value collate nocase`,
      )
      .map(({ value }) => value),
});
