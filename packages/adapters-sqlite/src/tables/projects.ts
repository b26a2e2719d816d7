import type { Transaction } from "@railyard/core";
import { eq } from "drizzle-orm";
import type { Db } from "../connection.ts";
import { mcpChecks, projects, rails, settings, sites } from "../schema/index.ts";
import { inserted, key, rowBy, rowsBy, rowsOf, writerOf } from "./prepared.ts";

const ALL_PROJECTS = "*";

export function projectTables(db: Db): Pick<Transaction, "projects" | "settings" | "mcpChecks" | "sites"> {
  const settingsOf = rowBy(db.select().from(settings).where(eq(settings.scope, key)));

  return {
    projects: {
      get: rowBy(db.select().from(projects).where(eq(projects.id, key))),
      all: rowsOf(db.select().from(projects).orderBy(inserted)),
      put: writerOf(db, projects, [projects.id]),
      remove(id) {
        db.delete(rails).where(eq(rails.projectId, id)).run();
        db.delete(settings).where(eq(settings.scope, id)).run();
        db.delete(projects).where(eq(projects.id, id)).run();
      },
    },
    settings: {
      get: (projectId) => settingsOf(projectId ?? ALL_PROJECTS)?.layer ?? {},
      put: (projectId, layer) => writerOf(db, settings, [settings.scope])({ scope: projectId ?? ALL_PROJECTS, layer }),
    },
    mcpChecks: {
      of: rowsBy(db.select().from(mcpChecks).where(eq(mcpChecks.projectId, key))),
      put: writerOf(db, mcpChecks, [mcpChecks.projectId, mcpChecks.name]),
    },
    sites: {
      all: rowsOf(db.select().from(sites)),
      put: writerOf(db, sites, [sites.id]),
      remove: (id) => void db.delete(sites).where(eq(sites.id, id)).run(),
    },
  };
}
