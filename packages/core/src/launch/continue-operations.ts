import { z } from "zod";
import { commentSchema } from "../delivery/delivery.ts";
import { DELIVERY, oneDelivery } from "../delivery/operations.ts";
import { defineOperation } from "../operations/operation.ts";
import { runViewSchema } from "../runs/view-schema.ts";
import { adminFields, launchErrors, launchOptionsSchema, revisionNoteSchema } from "./operations.ts";

const options = launchOptionsSchema
  .pick({
    profile: true,
    provider: true,
    model: true,
    effort: true,
    providers: true,
    providerOptions: true,
    checks: true,
    roles: true,
    fallback: true,
    maxCostUsd: true,
    maxTokens: true,
    maxMinutes: true,
    env: true,
    sandbox: true,
  })
  .extend(oneDelivery);

const shared = {
  tier: "spend",
  adminFields,
  method: "POST",
  status: 202,
  output: z.object({ deliveryId: z.string(), runs: z.array(runViewSchema) }),
} as const;

const errors = [
  ...launchErrors,
  "delivery_not_found",
  "invalid_revision_target",
  "operation_in_progress",
  "pr_delivery_generation_conflict",
  "delivery_repository_scope_changed",
] as const;

export const continueOperations = {
  reviseDelivery: defineOperation({
    ...shared,
    summary: "Request changes: a new generation works on a note, line comments, review comments and open addenda",
    path: `${DELIVERY}/revise`,
    input: options.extend({
      note: revisionNoteSchema.optional(),
      comments: z.array(commentSchema).max(20).default([]),
      /** Add the pull request's review comments that no run has dealt with. */
      fromPullRequest: z.boolean().default(false),
    }),
    errors: [...errors, "revision_note_required"],
  }),
  updateDelivery: defineOperation({
    ...shared,
    summary: "Update from base: a new generation merges it in, has an agent resolve any conflict, and verifies again",
    path: `${DELIVERY}/update`,
    input: options,
    errors: [...errors, "already_up_to_date"],
  }),
};
