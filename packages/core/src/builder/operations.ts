import { z } from "zod";
import { errandOperation, errandOptions } from "../errands/operation.ts";
import { defineOperation } from "../operations/operation.ts";
import { variablesSchema } from "../settings/environment.ts";
import { MAX_REQUEST_CHARACTERS } from "../writing/writing.ts";
import { blueprintSummarySchema, blueprintViewSchema } from "./view-schema.ts";

const BLUEPRINT = "/blueprints/:blueprintId";

const oneBlueprint = { blueprintId: z.string() };
const options = errandOptions.omit({ projectId: true });
const text = z.string().trim().min(1).max(MAX_REQUEST_CHARACTERS);

const { stream: _stream, ...errand } = errandOperation;
// A blueprint belongs to no project at first, so none of this is for an agent, which may be confined to one.
const shared = { onlyFor: "people", output: blueprintViewSchema } as const;
const begins = { ...errand, ...shared, status: 202 } as const;
const stageErrors = [
  "blueprint_not_found",
  "blueprint_not_ready",
  "blueprint_settled",
  "operation_in_progress",
] as const;

export const builderOperations = {
  planBlueprint: defineOperation({
    summary: "The variables that work on a blueprint would use. It calls no model",
    tier: "write",
    onlyFor: "people",
    adminFields: errand.adminFields,
    method: "POST",
    path: "/blueprint-plan",
    input: options.extend({ blueprintId: z.string().optional() }),
    output: z.object({ variables: z.array(z.string()) }),
    errors: [...errand.errors, "blueprint_not_found"],
  }),
  startBlueprint: defineOperation({
    ...begins,
    summary: "Begin the interview about an idea for a new project. Follow it with watchBlueprint",
    path: "/blueprints",
    input: options.extend({ idea: text }),
  }),
  answerBlueprint: defineOperation({
    ...begins,
    summary: "Take a turn in the interview. Without a text, have the last message answered again after a failure",
    path: `${BLUEPRINT}/turns`,
    input: options.extend({ ...oneBlueprint, text: text.optional() }),
    errors: [...errand.errors, ...stageErrors, "too_many_messages"],
  }),
  planMilestone: defineOperation({
    ...begins,
    summary: "Have the next milestone's specs written, or go on with that. A later milestone's go into the backlog",
    path: `${BLUEPRINT}/milestones`,
    input: options.extend({ ...oneBlueprint, note: text.optional().describe("Begin afresh, and heed this.") }),
    errors: [...errand.errors, ...stageErrors],
  }),
  createProject: defineOperation({
    ...shared,
    summary: "Make a blueprint's folder, repository, project and specs. Calling it again finishes what is missing",
    tier: "admin",
    method: "POST",
    path: `${BLUEPRINT}/project`,
    input: z.strictObject({
      ...oneBlueprint,
      /** Absolute, and missing or empty. A retry may leave it out. */
      folder: z.string().min(1).max(4096).optional(),
      /** A private repository to make and push to. Null gives up one that was asked for earlier. */
      remote: z
        .strictObject({
          forge: z.string().max(40).default("github"),
          name: z.string().regex(/^(\w[\w.-]{0,99}\/)?\w[\w.-]{0,99}$/, "must be NAME or OWNER/NAME"),
        })
        .nullish(),
      env: variablesSchema.optional(),
    }),
    errors: [...stageErrors, "folder_unusable", "repository_in_use", "no_forge", "git_failed", "signing_failed"],
  }),
  listBlueprints: defineOperation({
    ...shared,
    summary: "Blueprints, the latest first",
    tier: "read",
    method: "GET",
    path: "/blueprints",
    input: z.object({ projectId: z.string().optional() }),
    output: z.object({ blueprints: z.array(blueprintSummarySchema) }),
    errors: [],
  }),
  getBlueprint: defineOperation({
    ...shared,
    summary: "A blueprint, with its interview, its drafted specs and the progress of its milestones",
    tier: "read",
    method: "GET",
    path: BLUEPRINT,
    input: z.object(oneBlueprint),
    errors: ["blueprint_not_found"],
  }),
  watchBlueprint: defineOperation({
    ...shared,
    summary: "A blueprint now and at each change, until no model works on it. Leaving does not stop that",
    tier: "read",
    method: "GET",
    path: `${BLUEPRINT}/watch`,
    stream: true,
    input: z.object(oneBlueprint),
    errors: ["blueprint_not_found"],
  }),
  stopBlueprint: defineOperation({
    ...shared,
    summary: "End the model's work on a blueprint. What it has answered is kept",
    tier: "write",
    method: "POST",
    path: `${BLUEPRINT}/stop`,
    input: z.strictObject(oneBlueprint),
    errors: ["blueprint_not_found"],
  }),
  deleteBlueprint: defineOperation({
    ...shared,
    summary: "Delete a blueprint that has no project, with its interview. No folder is touched",
    tier: "destructive",
    method: "DELETE",
    path: BLUEPRINT,
    input: z.strictObject(oneBlueprint),
    output: z.object({ deleted: z.string() }),
    errors: ["blueprint_not_found", "blueprint_settled", "operation_in_progress"],
  }),
};
