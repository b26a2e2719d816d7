import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { sandboxModeSchema, sandboxStateSchema } from "../sandbox/sandbox.ts";
import { variablesSchema } from "../settings/environment.ts";

const findingSchema = z.object({
  subject: z.string(),
  level: z.enum(["ok", "note", "problem"]),
  message: z.string(),
});
export type Finding = z.infer<typeof findingSchema>;

export const systemOperations = {
  getServer: defineOperation({
    summary: "The server's version, and how many runs it is working on",
    tier: "read",
    method: "GET",
    path: "/server",
    input: z.object({}),
    output: z.object({
      version: z.string(),
      pid: z.int(),
      home: z.string(),
      activeRuns: z.int(),
      idle: z.boolean(),
      onDemand: z.boolean(),
    }),
    errors: [],
  }),
  getSandbox: defineOperation({
    summary: "The sandbox that a launch with the server's own variables would get",
    tier: "read",
    method: "GET",
    path: "/sandbox",
    input: z.object({ projectId: z.string().optional() }),
    output: sandboxStateSchema,
    errors: ["project_not_found", "sandbox_unavailable"],
  }),
  createBackup: defineOperation({
    summary: "Copy the database, while work goes on, to a new file on the server's machine",
    tier: "admin",
    method: "POST",
    path: "/backups",
    status: 201,
    input: z.strictObject({ path: z.string().max(4096).startsWith("/", "must be an absolute path").optional() }),
    output: z.object({ path: z.string(), bytes: z.int() }),
    errors: ["backup_failed", "database_damaged"],
  }),
  checkSystem: defineOperation({
    summary: "Check git, the provider, the forge, the plugins and a project's settings, without calling a model",
    tier: "write",
    adminFields: ["env"],
    method: "POST",
    path: "/doctor",
    input: z.strictObject({
      projectId: z.string().optional(),
      env: variablesSchema.optional(),
      sandbox: sandboxModeSchema.optional(),
    }),
    output: z.object({ healthy: z.boolean(), findings: z.array(findingSchema) }),
    errors: ["project_not_found"],
  }),
};
