import { z } from "zod";
import { adminFields, launchErrors } from "../launch/operations.ts";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { variablesSchema } from "../settings/environment.ts";
import { flightOptionsSchema } from "./autopilot.ts";
import { autopilotSummarySchema, autopilotViewSchema, graphNodeSchema } from "./view-schema.ts";

const path = "/projects/:projectId/autopilots";
const oneAutopilot = { ...inProject, autopilotId: z.string() };

/** A milestone is a label, such as `M1`. Without one, the whole backlog. */
const label = z.string().trim().min(1).max(100).optional();
const scopeErrors = ["project_not_found", "dependency_cycle", "autopilot_too_large"] as const;

export const autopilotOperations = {
  getSpecGraph: defineOperation({
    summary: "Show the open specs in the order of their prerequisites, as an autopilot would take them",
    tier: "read",
    method: "GET",
    path: "/projects/:projectId/spec-graph",
    input: z.strictObject({ ...inProject, label }),
    output: z.object({ specs: z.array(graphNodeSchema) }),
    errors: scopeErrors,
  }),
  startAutopilot: defineOperation({
    summary: "Run the open specs of a label, or all, in the order of their prerequisites",
    tier: "spend",
    adminFields,
    approvals: ["accept", "openPullRequest", "baseBranch"],
    method: "POST",
    path,
    status: 202,
    input: flightOptionsSchema.extend({
      ...inProject,
      label,
      /** Merge verified work that has no warning, without asking. */
      accept: z.boolean().default(false),
      /** Start a spec on the branch of a prerequisite that is not merged yet. */
      stack: z.boolean().default(true),
      pauseAfterEach: z.boolean().default(false),
      env: variablesSchema.optional(),
    }),
    output: autopilotViewSchema,
    errors: [...launchErrors, ...scopeErrors, "autopilot_running", "autopilot_empty", "no_forge"],
  }),
  listAutopilots: defineOperation({
    summary: "List a project's autopilots, newest first",
    tier: "read",
    method: "GET",
    path,
    input: z.strictObject({ ...inProject, limit: z.int().min(1).max(200).default(20) }),
    output: z.object({ autopilots: z.array(autopilotSummarySchema) }),
    errors: ["project_not_found"],
  }),
  getAutopilot: defineOperation({
    summary: "Report on an autopilot: what merged, what waits for a person, what failed and why, and what it cost",
    tier: "read",
    method: "GET",
    path: `${path}/:autopilotId`,
    input: z.strictObject(oneAutopilot),
    output: autopilotViewSchema,
    errors: ["autopilot_not_found"],
  }),
  watchAutopilot: defineOperation({
    summary: "Follow an autopilot until nothing more can go on",
    tier: "read",
    method: "GET",
    path: `${path}/:autopilotId/watch`,
    input: z.strictObject(oneAutopilot),
    output: autopilotViewSchema,
    stream: true,
    errors: ["autopilot_not_found"],
  }),
  pauseAutopilot: defineOperation({
    summary: "Have an autopilot start and merge nothing more. Its runs go on",
    tier: "write",
    method: "POST",
    path: `${path}/:autopilotId/pause`,
    input: z.strictObject(oneAutopilot),
    output: autopilotViewSchema,
    errors: ["autopilot_not_found", "autopilot_ended"],
  }),
  resumeAutopilot: defineOperation({
    summary: "Have an autopilot go on, and try again what was refused",
    tier: "spend",
    adminFields: ["env"],
    onlyFor: "people",
    method: "POST",
    path: `${path}/:autopilotId/resume`,
    input: z.strictObject({
      ...oneAutopilot,
      /** Also resume its failed runs, and run discarded specs again. */
      retry: z.boolean().default(false),
      env: variablesSchema.optional(),
    }),
    output: autopilotViewSchema,
    errors: ["autopilot_not_found", "autopilot_ended", "invalid_resume_request"],
  }),
  cancelAutopilot: defineOperation({
    summary: "End an autopilot. Its deliveries stay as they are",
    tier: "write",
    method: "POST",
    path: `${path}/:autopilotId/cancel`,
    input: z.strictObject({
      ...oneAutopilot,
      /** Also cancel its runs, whose work is kept. */
      stopRuns: z.boolean().default(false),
    }),
    output: autopilotViewSchema,
    errors: ["autopilot_not_found", "autopilot_ended"],
  }),
};
