import type { Transaction } from "@railyard/core";
import { and, desc, eq, or, sql } from "drizzle-orm";
import type { Db } from "../connection.ts";
import { key, rowsBy, rowBy, writerOf } from "./prepared.ts";
import { missionEntries, missions } from "../schema/index.ts";
import { contains, wordsIn } from "./words.ts";

const mentions = (word: string) =>
  or(
    contains(sql`${missions.title}`, word),
    sql`exists (select 1 from ${missionEntries} where mission_id = missions.id and ${contains(sql`entry ->> 'text'`, word)})`,
  );

export function missionTables(db: Db): Pick<Transaction, "missions" | "missionEntries"> {
  const putEntry = writerOf(db, missionEntries, [missionEntries.id]);
  function entriesBy(column: typeof missionEntries.id | typeof missionEntries.missionId | typeof missionEntries.state) {
    const rows = rowsBy(
      db
        .select({ entry: missionEntries.entry })
        .from(missionEntries)
        .where(eq(column, key))
        .orderBy(sql`rowid`),
    );
    return (value: string) => rows(value).map(({ entry }) => entry);
  }
  const withId = entriesBy(missionEntries.id);
  return {
    missions: {
      get: rowBy(db.select().from(missions).where(eq(missions.id, key))),
      ofSpec: (projectId, specId) =>
        db
          .select()
          .from(missions)
          .where(and(eq(missions.projectId, projectId), sql`exploration ->> 'specId' = ${specId}`))
          .get(),
      withAttachment: rowBy(
        db
          .select()
          .from(missions)
          .where(sql`exists (select 1 from json_each(exploration, '$.draft.attachmentIds') where value = ${key})`),
      ),
      search: (projectId, { text, offset, limit }) =>
        db
          .select()
          .from(missions)
          .where(and(eq(missions.projectId, projectId), ...wordsIn(text).map(mentions)))
          .orderBy(desc(missions.updatedAt))
          .limit(limit)
          .offset(offset)
          .all(),
      put: writerOf(db, missions, [missions.id]),
      remove(id) {
        db.delete(missionEntries).where(eq(missionEntries.missionId, id)).run();
        db.delete(missions).where(eq(missions.id, id)).run();
      },
    },
    missionEntries: {
      get: (id) => withId(id)[0],
      of: entriesBy(missionEntries.missionId),
      inState: entriesBy(missionEntries.state),
      put: (entry) => putEntry({ id: entry.id, missionId: entry.missionId, state: entry.state, entry }),
      remove: (id) => void db.delete(missionEntries).where(eq(missionEntries.id, id)).run(),
    },
  };
}
