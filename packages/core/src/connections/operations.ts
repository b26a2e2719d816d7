import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { jsonSchemaSchema } from "../text/json-schema.ts";
import { connectionConfigSchema, connectionRoles, connectionSchema, parcelSchema, parcelStates } from "./connection.ts";

const connectionViewSchema = connectionSchema
  .omit({ id: true, secrets: true, cursor: true })
  .extend({
    connectionId: z.string(),
    /** The names of the secrets that it has. */
    secrets: z.array(z.string()),
    pending: z.int(),
    parked: z.int(),
  })
  .meta({ id: "Connection" });
export type ConnectionView = z.infer<typeof connectionViewSchema>;

const kindViewSchema = z.object({
  id: z.string(),
  role: z.enum(connectionRoles),
  name: z.string(),
  summary: z.string(),
  needsProject: z.boolean(),
  configSchema: jsonSchemaSchema.nullable(),
  secrets: z.array(z.string()),
});
export type ConnectionKind = z.infer<typeof kindViewSchema>;

const one = { connectionId: z.string() };
const path = "/connections/:connectionId";

export const connectionOperations = {
  listConnections: defineOperation({
    summary: "The connections to other services, and the kinds that plugins give",
    tier: "admin",
    method: "GET",
    path: "/connections",
    input: z.object({}),
    output: z.object({ connections: z.array(connectionViewSchema), kinds: z.array(kindViewSchema) }),
    errors: [],
  }),
  addConnection: defineOperation({
    summary: "Connect a project, or all, to a service. Its secrets are stored encrypted, and never shown again",
    tier: "admin",
    method: "POST",
    path: "/connections",
    status: 201,
    input: z.strictObject({
      kind: z.string().max(100),
      projectId: z.string().optional(),
      config: connectionConfigSchema,
    }),
    output: connectionViewSchema,
    errors: ["project_not_found", "invalid_connection", "connection_failed"],
  }),
  updateConnection: defineOperation({
    summary: "Change a connection's settings, where null removes one, or pause or resume it",
    tier: "admin",
    method: "PATCH",
    path,
    input: z.strictObject({ ...one, changes: connectionConfigSchema.optional(), paused: z.boolean().optional() }),
    output: connectionViewSchema,
    errors: ["connection_not_found", "invalid_connection", "connection_failed"],
  }),
  removeConnection: defineOperation({
    summary: "Remove a connection, with its secrets and what it has not sent",
    tier: "admin",
    method: "DELETE",
    path,
    input: z.object(one),
    output: z.object({ removed: z.string() }),
    errors: ["connection_not_found"],
  }),
  testConnection: defineOperation({
    summary: "Reach a connection's service once",
    tier: "admin",
    method: "POST",
    path: `${path}/test`,
    input: z.strictObject(one),
    output: z.object({ message: z.string() }),
    errors: ["connection_not_found", "invalid_connection", "connection_failed"],
  }),
  listOutbox: defineOperation({
    summary: "What a connection has sent or has yet to send, newest first, with each try",
    tier: "admin",
    method: "GET",
    path: `${path}/outbox`,
    input: z.object({ ...one, state: z.enum(parcelStates).optional(), limit: z.int().min(1).max(500).default(50) }),
    output: z.object({
      messages: z.array(
        parcelSchema.pick({ id: true, subject: true, state: true, tries: true, dueAt: true, createdAt: true }),
      ),
    }),
    errors: ["connection_not_found"],
  }),
  retryOutbox: defineOperation({
    summary: "Send now what a connection has set aside or put off",
    tier: "admin",
    method: "POST",
    path: `${path}/retry`,
    input: z.strictObject(one),
    output: connectionViewSchema,
    errors: ["connection_not_found"],
  }),
  dropOutbox: defineOperation({
    summary: "Delete the messages that a connection has set aside, unsent; of a tracker's, only comments",
    tier: "admin",
    method: "POST",
    path: `${path}/drop`,
    input: z.strictObject(one),
    output: connectionViewSchema,
    errors: ["connection_not_found", "invalid_connection"],
  }),
};
