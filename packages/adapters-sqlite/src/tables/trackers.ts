import type { Transaction } from "@railyard/core";
import { and, count, eq, isNotNull, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import type { Db } from "../connection.ts";
import { key, rowBy, rowsOf, writerOf } from "./prepared.ts";
import { links, syncs } from "../schema/index.ts";

const given = (column: SQLiteColumn, name: string) => eq(column, sql.placeholder(name));

export function trackerTables(db: Db): Pick<Transaction, "links" | "syncs"> {
  const inProject = given(links.projectId, "projectId");
  const inPlace = and(inProject, given(links.place, "place"));
  const where = (condition: typeof inPlace) => {
    const rows = rowsOf(
      db
        .select({ link: links.link })
        .from(links)
        .where(condition)
        .orderBy(sql`rowid`),
    );
    return (values: Record<string, unknown>) => rows(values).map(({ link }) => link);
  };
  const ofSpec = where(and(inProject, given(links.specId, "specId")));
  const ofIssue = where(and(inPlace, given(links.issueId, "issueId")));
  const uncreated = where(and(inPlace, sql`${links.issueId} is null`));
  const all = where(inPlace);
  const counted = rowsOf(
    db
      .select({ count: count() })
      .from(links)
      .where(and(inPlace, isNotNull(links.issueId))),
  );
  const putLink = writerOf(db, links, [links.projectId, links.specId, links.place]);
  const oneSync = rowBy(db.select().from(syncs).where(eq(syncs.connectionId, key)));
  const putSync = writerOf(db, syncs, [syncs.connectionId]);
  return {
    links: {
      of: (projectId, place) => all({ projectId, place }),
      ofSpec: (projectId, specId) => ofSpec({ projectId, specId }),
      ofIssue: (projectId, place, issueId) => ofIssue({ projectId, place, issueId })[0],
      withMarker: (projectId, place, marker) =>
        uncreated({ projectId, place }).find(({ creation }) => creation?.marker === marker),
      count: (projectId, place) => counted({ projectId, place })[0]?.count ?? 0,
      put(link) {
        const { projectId, specId, place, issue } = link;
        putLink({ projectId, specId, place, issueId: issue?.id ?? null, link });
      },
    },
    syncs: { get: (id) => oneSync(id)?.sync, put: (sync) => putSync({ connectionId: sync.connectionId, sync }) },
  };
}
