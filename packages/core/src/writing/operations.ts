import { z } from "zod";
import { attachmentIdsSchema } from "../attachments/attachment.ts";
import { errandOperation, errandOptions } from "../errands/operation.ts";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { oneSpec } from "../specs/operations.ts";
import { specViewSchema } from "../specs/view.ts";
import { MAX_REQUEST_CHARACTERS, writingViewSchema } from "./writing.ts";

const SPEC = "/projects/:projectId/specs/:specId";
const WRITINGS = "/projects/:projectId/writings";

const oneWriting = { ...inProject, writingId: z.string() };
const request = z.string().trim().max(MAX_REQUEST_CHARACTERS);

const { stream: _stream, ...errand } = errandOperation;
const begins = { ...errand, status: 202, output: writingViewSchema } as const;
const onSpecErrors = [...errand.errors, "spec_not_found", "operation_in_progress"] as const;

export const writingOperations = {
  quickSpec: defineOperation({
    ...begins,
    summary: "Have a model read the code and save a spec for an idea. Follow it with watchWriting",
    path: "/projects/:projectId/quick-specs",
    input: errandOptions.extend({
      idea: request.min(1),
      attachmentIds: attachmentIdsSchema.default([]),
      status: z.enum(["draft", "todo"]).default("todo"),
    }),
    errors: [...errand.errors, "attachment_not_found"],
  }),
  proposeSpecEdit: defineOperation({
    ...begins,
    summary: "Have a model propose an edit of a spec, as a diff. Only applyWriting changes the spec",
    path: `${SPEC}/proposals`,
    input: errandOptions.extend({ ...oneSpec, instruction: request.min(1) }),
    errors: onSpecErrors,
  }),
  writeContract: defineOperation({
    ...begins,
    summary: "Have a model add or replace a spec's contract layer: names, shapes, states, invariants and files",
    path: `${SPEC}/contract`,
    input: errandOptions.extend(oneSpec),
    errors: onSpecErrors,
  }),
  splitSpec: defineOperation({
    ...begins,
    summary: "Have a model split a spec into 2 to 8 children, with prerequisites between them",
    path: `${SPEC}/split`,
    input: errandOptions.extend({ ...oneSpec, instruction: request.default("") }),
    errors: [...onSpecErrors, "spec_split", "tickets_in_flight", "invalid_spec"],
  }),
  undoSplit: defineOperation({
    summary: "Make a split spec whole again. Its untouched children are cancelled, and nothing is deleted",
    tier: "write",
    method: "POST",
    path: `${SPEC}/unsplit`,
    input: z.strictObject({
      ...oneSpec,
      keep: z.boolean().default(false).describe("Children that were edited or run go on as specs of their own."),
    }),
    output: z.object({ spec: specViewSchema, cancelled: z.array(z.int()), kept: z.array(z.int()) }),
    errors: ["spec_not_found", "spec_not_split", "split_has_work"],
  }),
  listWritings: defineOperation({
    summary: "Models' work on specs, newest first: by default what is running, proposed or has failed",
    tier: "read",
    method: "GET",
    path: WRITINGS,
    input: z.object({
      ...inProject,
      specId: oneSpec.specId.optional(),
      all: z.boolean().default(false),
      limit: z.int().min(1).max(200).default(50),
    }),
    output: z.object({ writings: z.array(writingViewSchema) }),
    errors: ["project_not_found"],
  }),
  getWriting: defineOperation({
    summary: "One writing, with its proposal or the cause of its failure",
    tier: "read",
    method: "GET",
    path: `${WRITINGS}/:writingId`,
    input: z.object(oneWriting),
    output: writingViewSchema,
    errors: ["writing_not_found"],
  }),
  watchWriting: defineOperation({
    summary: "A writing now and at each change, until it no longer runs. Leaving does not stop it",
    tier: "read",
    method: "GET",
    path: `${WRITINGS}/:writingId/watch`,
    stream: true,
    input: z.object(oneWriting),
    output: writingViewSchema,
    errors: ["writing_not_found"],
  }),
  applyWriting: defineOperation({
    summary: "Apply a proposal to its spec, unless the spec's text has changed since",
    tier: "write",
    method: "POST",
    path: `${WRITINGS}/:writingId/apply`,
    input: z.strictObject(oneWriting),
    output: specViewSchema,
    errors: ["writing_not_found", "nothing_proposed", "stale_version"],
  }),
  dropWriting: defineOperation({
    summary: "Stop a writing that runs, turn down its proposal, or dismiss its failure",
    tier: "write",
    method: "POST",
    path: `${WRITINGS}/:writingId/drop`,
    input: z.strictObject(oneWriting),
    output: writingViewSchema,
    errors: ["writing_not_found", "nothing_proposed"],
  }),
};
