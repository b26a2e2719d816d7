import { z } from "zod";
import { errandItemSchema, errandOperation, errandOptions } from "../errands/operation.ts";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { MAX_AGENT_CHARACTERS } from "./agent-file.ts";
import { customAgentSchema } from "./custom-agent.ts";
import { agentVersionSchema, kebabName } from "./profile.ts";

const AGENTS = "/projects/:projectId/agents";
const DRAFTS = "/projects/:projectId/agent-drafts";
const oneAgent = { ...inProject, name: z.string().max(200) };
const markdown = z.string().max(MAX_AGENT_CHARACTERS, "may be at most 50,000 characters. Shorten it");
const words = z.string().trim().min(1).max(20_000);
const version = z.int().positive();

export const agentOperations = {
  listAgentTemplates: defineOperation({
    summary: "The built-in starting points for custom agents",
    tier: "read",
    method: "GET",
    path: "/agent-templates",
    input: z.object({}),
    output: z.object({
      templates: z.array(
        z.object({ name: z.string(), role: z.string(), description: z.string(), markdown: z.string() }),
      ),
    }),
    errors: [],
  }),
  listAgents: defineOperation({
    summary: "A project's custom agents, each in its latest version",
    tier: "read",
    method: "GET",
    path: AGENTS,
    input: z.object(inProject),
    output: z.object({ agents: z.array(customAgentSchema.omit({ markdown: true })) }),
    errors: ["project_not_found"],
  }),
  getAgent: defineOperation({
    summary: "A version of a custom agent, the latest unless one is named, and the list of its versions",
    tier: "read",
    method: "GET",
    path: `${AGENTS}/:name`,
    input: z.object({ ...oneAgent, version: version.optional() }),
    output: customAgentSchema.extend({
      /** Newest first. */
      versions: z.array(agentVersionSchema.pick({ version: true, createdAt: true })),
    }),
    errors: ["agent_not_found"],
  }),
  createAgent: defineOperation({
    summary: "Make a custom agent from Markdown, from a template, or as a copy of another",
    tier: "write",
    method: "POST",
    path: AGENTS,
    status: 201,
    input: z.strictObject({
      ...inProject,
      /** Without one, that of its front matter or its template. */
      name: kebabName.optional(),
      markdown: markdown.optional(),
      template: z.string().max(200).optional(),
      copyOf: z.string().max(200).optional(),
    }),
    output: customAgentSchema,
    errors: ["project_not_found", "agent_not_found", "invalid_agent", "name_taken"],
    invalidInput: "invalid_agent",
  }),
  saveAgent: defineOperation({
    summary: "Save a new version of a custom agent",
    tier: "write",
    method: "PUT",
    path: `${AGENTS}/:name`,
    input: z.strictObject({
      ...oneAgent,
      markdown,
      /** The version that was edited. If another has been saved since, this one is refused. */
      expectedVersion: version.optional(),
    }),
    output: customAgentSchema,
    errors: ["agent_not_found", "invalid_agent", "stale_version"],
    invalidInput: "invalid_agent",
  }),
  restoreAgent: defineOperation({
    summary: "Save an earlier version of a custom agent again, as its newest",
    tier: "write",
    method: "POST",
    path: `${AGENTS}/:name/restore`,
    input: z.strictObject({ ...oneAgent, version }),
    output: customAgentSchema,
    errors: ["agent_not_found"],
  }),
  deleteAgent: defineOperation({
    summary: "Delete a custom agent that no profile names, with all its versions",
    tier: "destructive",
    method: "DELETE",
    path: `${AGENTS}/:name`,
    input: z.object(oneAgent),
    output: z.object({ deleted: z.string() }),
    errors: ["agent_not_found", "agent_in_use"],
  }),
  generateAgent: defineOperation({
    ...errandOperation,
    summary: "Have a model write a custom agent from a description. It is only proposed, not saved",
    path: `${DRAFTS}/generate`,
    input: errandOptions.extend({ description: words }),
    output: errandItemSchema,
  }),
  refineAgent: defineOperation({
    ...errandOperation,
    summary: "Have a model improve a custom agent's Markdown. It is only proposed, not saved",
    path: `${DRAFTS}/refine`,
    input: errandOptions.extend({ markdown, request: words.optional() }),
    output: errandItemSchema,
    errors: [...errandOperation.errors, "invalid_agent"],
  }),
  tryAgent: defineOperation({
    ...errandOperation,
    summary: "Give a custom agent's Markdown a sample task. It reads the repository, and changes nothing",
    path: `${DRAFTS}/try`,
    input: errandOptions.extend({ markdown, task: words }),
    output: errandItemSchema,
    errors: [...errandOperation.errors, "invalid_agent"],
  }),
};
