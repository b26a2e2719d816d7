import { z } from "zod";
import { deliveryViewSchema } from "../delivery/view-schema.ts";
import { defineOperation } from "../operations/operation.ts";
import { oneRun, RUN } from "../runs/operations.ts";
import { runViewSchema } from "../runs/view-schema.ts";
import { variablesSchema } from "../settings/environment.ts";
import { diagnosisSchema } from "./diagnosis-schema.ts";
import { evidenceItemSchema, sections } from "./evidence-schema.ts";

export const recoveryOperations = {
  diagnoseRun: defineOperation({
    summary: "Why a run stands where it does, and the next command. It changes nothing and calls no model",
    tier: "read",
    method: "GET",
    path: `${RUN}/diagnosis`,
    input: z.object(oneRun),
    output: diagnosisSchema,
    errors: ["runtime_run_not_found", "diagnosis_unavailable"],
  }),
  readEvidence: defineOperation({
    summary: "A page of a run's attempts, calls, checks and repairs; with an id, a page of one section of one of them",
    tier: "read",
    method: "GET",
    path: `${RUN}/evidence`,
    input: z.object({
      ...oneRun,
      id: z.string().optional(),
      section: z.enum(sections).default("summary"),
      /** Which of a call's programs. */
      sourceId: z.int().min(1).default(1),
      /** The `nextCursor` of the page before. */
      cursor: z.string().optional(),
      limit: z.int().min(1).max(100).default(25),
    }),
    output: z.object({
      items: z.array(evidenceItemSchema),
      text: z.string().nullable(),
      nextCursor: z.string().nullable(),
    }),
    errors: ["runtime_run_not_found", "evidence_not_found"],
  }),
  settleRun: defineOperation({
    summary: "Finish the delivery of a run that has succeeded. It calls no model, and is safe to repeat",
    tier: "destructive",
    adminFields: ["env"],
    method: "POST",
    path: `${RUN}/settle`,
    input: z.strictObject({ ...oneRun, env: variablesSchema.optional() }),
    output: deliveryViewSchema,
    errors: ["runtime_run_not_found", "runtime_settlement_blocked", "operation_in_progress"],
  }),
  dismissRun: defineOperation({
    summary: "Leave an ended run out of lists. Nothing is deleted, and a resume brings it back",
    tier: "write",
    method: "POST",
    path: `${RUN}/dismiss`,
    input: z.object(oneRun),
    output: runViewSchema,
    errors: ["runtime_run_not_found", "runtime_run_active"],
  }),
};
