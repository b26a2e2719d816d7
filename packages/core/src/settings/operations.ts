import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { settingsLayerSchema } from "./settings.ts";

const scope = {
  projectId: z.string().optional(),
  /** By id or name. Its commands, variables, write scope and base branch are its own, and the rest is the project's. */
  repositoryId: z.string().optional(),
};

export const settingsOperations = {
  getSettings: defineOperation({
    summary: "The settings stored for a project, or without one for all projects",
    tier: "read",
    method: "GET",
    path: "/settings",
    input: z.object(scope),
    output: settingsLayerSchema,
    errors: ["project_not_found", "repository_not_found"],
  }),
  updateSettings: defineOperation({
    summary: "Change stored settings by dotted name; null removes one",
    tier: "admin",
    method: "PATCH",
    path: "/settings",
    input: z.strictObject({ ...scope, changes: z.record(z.string().max(200), z.unknown()) }),
    output: settingsLayerSchema,
    errors: ["project_not_found", "repository_not_found", "invalid_settings", "unknown_provider", "invalid_profile"],
  }),
};
