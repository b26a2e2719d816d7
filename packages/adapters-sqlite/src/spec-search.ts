import { priorities, type SpecFilter, type Transaction } from "@railyard/core";
import { and, count, eq, notInArray, or, type SQL, sql } from "drizzle-orm";
import type { Db } from "./connection.ts";
import { specs } from "./schema.ts";

const urgency = sql`case ${specs.priority} ${sql.join(
  priorities.map((priority, rank) => sql`when ${priority} then ${rank}`),
  sql` `,
)} end`;

/** SQLite folds the case of ASCII letters alone, so each letter is given to `glob` in both of its cases. */
const patternOf = (word: string) =>
  `*${word.replace(/[*?[]|\p{L}/gu, (one) => {
    const cases = [one, one.toLowerCase(), one.toUpperCase()].filter((form) => /^.$/u.test(form));
    return `[${[...new Set(cases)].join("")}]`;
  })}*`;

function holds(word: string) {
  const [, hash, number] = /^(#?)(\d{1,9})$/.exec(word) ?? [];
  if (hash) return eq(specs.id, Number(number));
  const has = (text: SQL) =>
    /^[ -~]*$/.test(word)
      ? sql`${text} like ${`%${word.replace(/[%_\\]/g, "\\$&")}%`} escape '\\'`
      : sql`${text} glob ${patternOf(word)}`;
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
    ...text.split(/\s+/).filter(Boolean).map(holds),
  );

export const specSearch = (db: Db): Pick<Transaction["specs"], "search" | "labels"> => ({
  search(projectId, { offset, limit, ...filter }) {
    const { id, title, status, priority, labels, prerequisites, ownerRunId } = specs;
    const where = matching(projectId, filter);
    const found = db
      .select({ id, title, status, priority, labels, prerequisites, ownerRunId })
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
  labels: (projectId) =>
    db
      .all<{ value: string }>(
        sql`select distinct value from ${specs}, json_each(${specs.labels}) where ${specs.projectId} = ${projectId} order by value collate nocase`,
      )
      .map(({ value }) => value),
});
