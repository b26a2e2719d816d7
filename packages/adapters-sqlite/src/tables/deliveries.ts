import { decisions, terminalDecisions, type Transaction } from "@railyard/core";
import { and, desc, eq, inArray, isNotNull, type SQL, sql } from "drizzle-orm";
import type { Db } from "../connection.ts";
import { deliveries, rails } from "../schema/index.ts";
import { inserted, key, olderThan, rowBy, rowsBy, rowsOf, writerOf } from "./prepared.ts";
import type { Summaries } from "./summaries.ts";

const undecided = decisions.filter((decision) => !terminalDecisions.some((terminal) => terminal === decision));

export function deliveryTables(db: Db, summaries: Summaries): Pick<Transaction, "rails" | "deliveries"> {
  const put = writerOf(db, deliveries, [deliveries.id]);
  const undecidedWhere = (condition?: SQL) =>
    rowsBy(
      db
        .select()
        .from(deliveries)
        .where(and(eq(deliveries.projectId, key), inArray(deliveries.decision, undecided), condition))
        .orderBy(inserted),
    );
  return {
    rails: {
      of: rowsBy(db.select().from(rails).where(eq(rails.projectId, key)).orderBy(rails.railIndex)),
      put: writerOf(db, rails, [rails.projectId, rails.railIndex]),
      remove: (projectId, railIndex) =>
        void db
          .delete(rails)
          .where(and(eq(rails.projectId, projectId), eq(rails.railIndex, railIndex)))
          .run(),
    },
    deliveries: {
      get: rowBy(db.select().from(deliveries).where(eq(deliveries.id, key))),
      undecided: undecidedWhere(),
      undecidedWithPullRequest: undecidedWhere(isNotNull(deliveries.pullRequest)),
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
      owed: rowsOf(
        db
          .select()
          .from(deliveries)
          .where(sql`lease is not null or untidy = 1`),
      ),
      put(delivery) {
        put(delivery);
        summaries.forgetLineage(delivery.rootId);
      },
    },
  };
}
