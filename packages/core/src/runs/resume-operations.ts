import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { variablesSchema } from "../settings/environment.ts";
import { settingsLayerSchema } from "../settings/settings.ts";
import { oneRun, RUN } from "./operations.ts";
import { resumptionSchema, runViewSchema } from "./view-schema.ts";

const stepIds = z.array(z.string().max(200)).max(200);

const input = z.strictObject({
  ...oneRun,
  answer: z.string().trim().min(1).max(20_000).optional(),
  approve: z.union([stepIds, z.literal(true)]).default([]),
  /** For a race: approves this candidate, and not the best. */
  choice: z.string().max(200).optional(),
  /** Deliver although checks fail, if the run stopped at failures that the base has too. The work is labelled so. */
  overOldFailures: z.boolean().optional(),
  /** Optional: the resume is refused unless the run stopped at this step. */
  recover: stepIds.default([]),
  /** Optional: it is refused unless this is still the last attempt, so that an answer never goes to a later question. */
  expectedAttempt: z.int().optional(),
  /** Steps to do again although they have finished. */
  invalidate: stepIds.default([]),
  ...settingsLayerSchema.pick({ maxCostUsd: true, maxTokens: true, maxMinutes: true }).shape,
  env: variablesSchema.optional(),
});

const errors = [
  "runtime_run_not_found",
  "runtime_run_active",
  "taken_over",
  "runtime_not_resumable",
  "runtime_scope_unavailable",
  "operation_in_progress",
  "answer_required",
] as const;

export const resumeOperations = {
  planResume: defineOperation({
    summary: "Which steps a resume would run again and why, and which it would pay for. It starts nothing",
    tier: "read",
    adminFields: ["env"],
    method: "POST",
    path: `${RUN}/resume-plan`,
    input,
    invalidInput: "invalid_resume_request",
    output: resumptionSchema,
    errors,
  }),
  resumeRun: defineOperation({
    summary: "Let a waiting, failed or cancelled run go on: answer it, approve it, redo steps, or raise its budget",
    tier: "spend",
    adminFields: ["maxCostUsd", "maxTokens", "maxMinutes", "overOldFailures", "env"],
    approvals: ["approve", "choice"],
    method: "POST",
    path: `${RUN}/resume`,
    status: 202,
    input,
    invalidInput: "invalid_resume_request",
    output: runViewSchema.extend({ resumption: resumptionSchema }),
    errors: [...errors, "tickets_in_flight", "cost_cap_unsupported", "unknown_provider", "provider_unavailable"],
  }),
};
