import { z } from "zod";
import { planErrors } from "../launch/operations.ts";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { mcpServersSchema } from "../providers/mcp.ts";
import { sandboxModeSchema } from "../sandbox/sandbox.ts";
import { variablesSchema } from "../settings/environment.ts";
import { healthSchema } from "./health.ts";

const SERVERS = "/projects/:projectId/mcp-servers";
const oneServer = { ...inProject, name: z.string().max(200) };
const checking = { env: variablesSchema.optional(), sandbox: sandboxModeSchema.optional() };
const checkErrors = [...planErrors, "sandbox_unavailable", "isolation_failed"] as const;

const mcpServerViewSchema = z
  .object({
    name: z.string(),
    ...mcpServersSchema.valueType.shape,
    preset: z.string().nullable(),
    /** It is in the settings of all projects. */
    everywhere: z.boolean(),
    /** Null until it has been checked. Each run checks it anew. */
    health: healthSchema.extend({ checkedAt: z.string() }).nullable(),
  })
  .meta({ id: "McpServer" });
export type McpServerView = z.infer<typeof mcpServerViewSchema>;

export const mcpServerOperations = {
  listMcpServers: defineOperation({
    summary: "The MCP servers that a project's agents get, each with its last check, and the presets",
    tier: "read",
    method: "GET",
    path: SERVERS,
    input: z.object(inProject),
    output: z.object({
      servers: z.array(mcpServerViewSchema),
      presets: z.array(z.object({ name: z.string(), description: z.string() })),
    }),
    errors: ["project_not_found"],
  }),
  addMcpServer: defineOperation({
    summary: "Check an MCP server, and if it is healthy give it to a project's agents",
    tier: "admin",
    method: "POST",
    path: SERVERS,
    status: 201,
    input: z.strictObject({
      ...inProject,
      ...checking,
      name: mcpServersSchema.keyType,
      /** Without one, the name is that of a preset. */
      server: mcpServersSchema.valueType.optional(),
      everywhere: z.boolean().default(false),
      /** Add it even if it is degraded. */
      force: z.boolean().default(false),
    }),
    output: mcpServerViewSchema,
    errors: [...checkErrors, "name_taken", "mcp_server_not_found", "mcp_server_degraded"],
  }),
  checkMcpServer: defineOperation({
    summary: "Start an MCP server in a scratch worktree, greet it and ask for its tools",
    tier: "write",
    adminFields: ["env", "sandbox"],
    method: "POST",
    path: `${SERVERS}/:name/check`,
    input: z.strictObject({ ...oneServer, ...checking }),
    output: mcpServerViewSchema,
    errors: [...checkErrors, "mcp_server_not_found"],
  }),
  removeMcpServer: defineOperation({
    summary: "Take an MCP server out of the settings that hold it. Runs that have been launched keep it",
    tier: "admin",
    method: "DELETE",
    path: `${SERVERS}/:name`,
    input: z.object(oneServer),
    output: z.object({ removed: z.string(), everywhere: z.boolean() }),
    errors: ["project_not_found", "mcp_server_not_found"],
  }),
};
