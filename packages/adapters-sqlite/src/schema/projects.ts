import {
  blueprintSchema,
  definitionSchema,
  profileDefinitionSchema,
  healthSchema,
  projectSchema,
  repositorySchema,
  settingsLayerSchema,
} from "@railyard/core";
import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { id, json } from "./columns.ts";

export const projects = sqliteTable("projects", {
  id: id(),
  name: text().notNull(),
  repositories: json(projectSchema.shape.repositories).notNull(),
  createdAt: text().notNull(),
});

export const projectId = () =>
  text()
    .notNull()
    .references(() => projects.id);

export const settings = sqliteTable("settings", {
  /** A project's id, a further repository's, or `*` for all projects. */
  scope: id(),
  layer: json(settingsLayerSchema).notNull(),
});

export const blueprints = sqliteTable("blueprints", { id: id(), blueprint: json(blueprintSchema).notNull() });

export const loops = sqliteTable("loops", {
  id: id(),
  draft: json(definitionSchema).notNull(),
  published: json(definitionSchema),
  version: integer().notNull(),
  updatedAt: text().notNull(),
});

export const constants = sqliteTable("constants", { name: id(), value: text().notNull() });

export const profiles = sqliteTable(
  "profiles",
  {
    projectId: projectId(),
    name: text().notNull(),
    definition: json(profileDefinitionSchema).notNull(),
    updatedAt: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.name] })],
);

export const customAgents = sqliteTable(
  "custom_agents",
  {
    projectId: projectId(),
    name: text().notNull(),
    version: integer().notNull(),
    createdAt: text().notNull(),
    markdown: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.name, table.version] })],
);

export const mcpChecks = sqliteTable(
  "mcp_checks",
  {
    projectId: projectId(),
    name: text().notNull(),
    definition: text().notNull(),
    health: json(healthSchema).notNull(),
    checkedAt: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.name] })],
);

export const sites = sqliteTable("sites", {
  id: id(),
  repository: json(repositorySchema).notNull(),
  baseCommit: text().notNull(),
  createdAt: text().notNull(),
});
