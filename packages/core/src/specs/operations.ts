import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { specDraftSchema, specFilterSchema, specSchema, specStatuses, specSummarySchema } from "./spec.ts";
import { specViewSchema } from "./view.ts";

export const oneSpec = { ...inProject, specId: z.int().positive() };

export const specOperations = {
  createSpec: defineOperation({
    summary: "Add a spec to the backlog",
    tier: "write",
    method: "POST",
    path: "/projects/:projectId/specs",
    status: 201,
    input: specDraftSchema.extend({ ...inProject, status: z.enum(["draft", "todo"]).optional() }),
    output: specViewSchema,
    errors: ["project_not_found", "invalid_spec", "attachment_not_found"],
  }),
  listSpecs: defineOperation({
    summary: "A page of specs, by number",
    tier: "read",
    method: "GET",
    path: "/projects/:projectId/specs",
    input: z.object({
      ...inProject,
      status: z.enum(specStatuses).optional(),
      after: z.int().min(0).optional(),
      limit: z.int().min(1).max(500).default(100),
    }),
    output: z.object({ specs: z.array(specSchema), nextAfter: z.int().nullable() }),
    errors: ["project_not_found"],
  }),
  searchSpecs: defineOperation({
    summary: "The specs that match, without their text: the most urgent first, and among those the oldest",
    tier: "read",
    method: "GET",
    path: "/projects/:projectId/spec-search",
    input: specFilterSchema.extend({
      ...inProject,
      offset: z.int().min(0).default(0),
      limit: z.int().min(1).max(500).default(100),
    }),
    output: z.object({ specs: z.array(specSummarySchema), total: z.int() }),
    errors: ["project_not_found"],
  }),
  parseSpec: defineOperation({
    summary: "Read a spec's fields from Markdown or plain words. It stores nothing",
    tier: "read",
    method: "POST",
    path: "/spec-drafts",
    input: z.strictObject({ text: z.string() }),
    output: specDraftSchema,
    errors: ["invalid_spec"],
  }),
  getSpec: defineOperation({
    summary: "One spec, with advice on what would make it easier to build and verify",
    tier: "read",
    method: "GET",
    path: "/projects/:projectId/specs/:specId",
    input: z.object(oneSpec),
    output: specViewSchema,
    errors: ["spec_not_found"],
  }),
  updateSpec: defineOperation({
    summary: "Edit a spec. Runs under way keep the text that they started with",
    tier: "write",
    method: "PATCH",
    path: "/projects/:projectId/specs/:specId",
    input: specDraftSchema
      .partial()
      .extend({ ...oneSpec, status: z.enum(["draft", "todo", "done", "cancelled"]).optional() }),
    output: specViewSchema,
    errors: ["project_not_found", "spec_not_found", "invalid_spec", "attachment_not_found", "spec_split"],
  }),
};
