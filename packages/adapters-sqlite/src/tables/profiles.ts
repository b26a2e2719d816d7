import type { Transaction } from "@railyard/core";
import { and, desc, eq, sql } from "drizzle-orm";
import type { Db } from "../connection.ts";
import { key, rowsBy } from "./prepared.ts";
import { customAgents, profiles } from "../schema/index.ts";

export function profileTables(db: Db): Pick<Transaction, "profiles" | "customAgents"> {
  const agent = (projectId: string, name: string) =>
    and(eq(customAgents.projectId, projectId), eq(customAgents.name, name));
  const newestFirst = desc(customAgents.version);
  return {
    profiles: {
      of: rowsBy(db.select().from(profiles).where(eq(profiles.projectId, key)).orderBy(profiles.name)),
      put: (row) =>
        void db
          .insert(profiles)
          .values(row)
          .onConflictDoUpdate({ target: [profiles.projectId, profiles.name], set: row })
          .run(),
      remove: (projectId, name) =>
        void db
          .delete(profiles)
          .where(and(eq(profiles.projectId, projectId), eq(profiles.name, name)))
          .run(),
    },
    customAgents: {
      get: (projectId, name, version) =>
        db
          .select()
          .from(customAgents)
          .where(and(agent(projectId, name), version === undefined ? undefined : eq(customAgents.version, version)))
          .orderBy(newestFirst)
          .limit(1)
          .get(),
      of: (projectId) =>
        db
          .select()
          .from(customAgents)
          .where(sql`rowid in (select max(rowid) from ${customAgents} where project_id = ${projectId} group by name)`)
          .orderBy(customAgents.name)
          .all(),
      versions: (projectId, name) =>
        db
          .select({ version: customAgents.version, createdAt: customAgents.createdAt })
          .from(customAgents)
          .where(agent(projectId, name))
          .orderBy(newestFirst)
          .all(),
      add: (row) => void db.insert(customAgents).values(row).run(),
      remove: (projectId, name) => void db.delete(customAgents).where(agent(projectId, name)).run(),
    },
  };
}
