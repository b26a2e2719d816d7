import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { variablesSchema } from "../settings/environment.ts";
import { changedFileSchema } from "./changes.ts";
import { actions, decisions } from "./delivery.ts";
import { packetSchema } from "./packet-schema.ts";
import { deliveryViewSchema } from "./view-schema.ts";

export const oneDelivery = { ...inProject, deliveryId: z.string() };
export const DELIVERY = "/projects/:projectId/rails/pr-deliveries/:deliveryId";

const env = variablesSchema.optional();
const expectedDecision = z.enum(decisions);
/** The commit that the caller has read. */
const expectedCommit = z.string().max(64).optional();
const moveErrors = ["delivery_not_found", "stale_decision", "operation_in_progress", "git_failed"] as const;
const decisionErrors = [
  ...moveErrors,
  "gh_failed",
  "merge_local_blocked",
  "merge_failed",
  "head_unverified",
  "signing_failed",
  "partial_delivery_already_integrated",
  "delivery_repository_scope_changed",
  "invalid_base_branch",
] as const;

export const deliveryOperations = {
  listDeliveries: defineOperation({
    summary: "A page of a project's deliveries, newest first",
    tier: "read",
    method: "GET",
    path: "/projects/:projectId/rails/pr-deliveries",
    input: z.object({
      ...inProject,
      undecided: z.boolean().default(false),
      before: z.string().optional(),
      limit: z.int().min(1).max(200).default(50),
    }),
    output: z.object({ deliveries: z.array(deliveryViewSchema), nextBefore: z.string().nullable() }),
    errors: ["project_not_found"],
  }),
  findDelivery: defineOperation({
    summary: "A delivery, by its id or one of its runs', in whichever project it is",
    tier: "read",
    method: "GET",
    path: "/deliveries/:deliveryId",
    input: z.object({ deliveryId: z.string() }),
    output: deliveryViewSchema.extend({
      /** The names to send in `env`. */
      variables: z.array(z.string()),
    }),
    errors: ["delivery_not_found"],
  }),
  getDelivery: defineOperation({
    summary: "The result of one launch, with its runs",
    tier: "read",
    method: "GET",
    path: DELIVERY,
    input: z.object(oneDelivery),
    output: deliveryViewSchema,
    errors: ["delivery_not_found"],
  }),
  watchDelivery: defineOperation({
    summary: "The delivery now and after each change, until nothing is under way for it",
    tier: "read",
    method: "GET",
    path: `${DELIVERY}/watch`,
    input: z.object(oneDelivery),
    output: deliveryViewSchema,
    stream: true,
    errors: ["delivery_not_found"],
  }),
  getPacket: defineOperation({
    summary: "What was asked, what changed, the proof, and what each verb would do",
    tier: "read",
    method: "GET",
    path: `${DELIVERY}/packet`,
    input: z.object(oneDelivery),
    output: packetSchema,
    errors: ["delivery_not_found", "git_failed"],
  }),
  getDiff: defineOperation({
    summary: "The delivery's changes as a patch; for one that failed, those of its last snapshot",
    tier: "read",
    method: "GET",
    path: `${DELIVERY}/diff`,
    input: z.object(oneDelivery),
    output: z.object({ patch: z.string(), verified: z.boolean() }),
    errors: ["delivery_not_found", "git_failed"],
  }),
  listChanges: defineOperation({
    summary: "The same changes, file by file. A large file's patch is left out unless that file is asked for",
    tier: "read",
    method: "GET",
    path: `${DELIVERY}/changes`,
    input: z.object({
      ...oneDelivery,
      /** `previous`: only what this generation changed. */
      since: z.enum(["base", "previous"]).default("base"),
      /** The `snapshot` of one of its runs: only what that run had changed by then. */
      snapshot: z.string().max(500).optional(),
      path: z.string().max(4096).optional(),
    }),
    output: z.object({ files: z.array(changedFileSchema), verified: z.boolean() }),
    errors: ["delivery_not_found", "evidence_not_found", "git_failed"],
  }),
  decideDelivery: defineOperation({
    summary: "Take one of the nine actions, if the delivery is still where the caller saw it",
    tier: "destructive",
    adminFields: ["env", "allowSecrets"],
    method: "POST",
    path: "/projects/:projectId/rails/pr-decision",
    input: z.strictObject({
      ...inProject,
      prDeliveryId: z.string(),
      action: z.enum(actions),
      expectedDecision,
      expectedCommit,
      /** With `create-pr`: the `failure.secrets.id` of likely credentials that a person has looked at and lets be pushed. */
      allowSecrets: z.string().max(64).optional(),
      env,
    }),
    output: deliveryViewSchema,
    errors: decisionErrors,
  }),
  mergePullRequest: defineOperation({
    summary: "Have the forge merge a ready pull request: now, or once the base's rules allow",
    tier: "destructive",
    adminFields: ["env"],
    method: "POST",
    path: `${DELIVERY}/merge`,
    input: z.strictObject({
      ...oneDelivery,
      method: z.enum(["merge", "squash", "rebase"]).optional(),
      whenReady: z.boolean().optional(),
      expectedCommit,
      env,
    }),
    output: deliveryViewSchema,
    errors: [...moveErrors, "gh_failed", "head_unverified"],
  }),
  confirmRequest: defineOperation({
    summary: "Do what an agent has asked for, if the delivery has not changed since",
    tier: "destructive",
    onlyFor: "people",
    adminFields: ["env"],
    method: "POST",
    path: `${DELIVERY}/requests/:requestId/confirm`,
    input: z.strictObject({ ...oneDelivery, requestId: z.string(), env }),
    output: deliveryViewSchema,
    errors: [...decisionErrors, "checkout_not_deliverable"],
  }),
  declineRequest: defineOperation({
    summary: "Turn an agent's request down. The delivery stays as it is",
    tier: "write",
    onlyFor: "people",
    method: "POST",
    path: `${DELIVERY}/requests/:requestId/decline`,
    input: z.strictObject({ ...oneDelivery, requestId: z.string() }),
    output: deliveryViewSchema,
    errors: ["delivery_not_found", "stale_decision"],
  }),
  checkoutDelivery: defineOperation({
    summary: "Switch the user's checkout to the delivery's commit, without deciding",
    tier: "destructive",
    adminFields: ["env"],
    method: "POST",
    path: "/projects/:projectId/rails/pr-checkout",
    input: z.strictObject({ ...inProject, prDeliveryId: z.string(), env }),
    output: deliveryViewSchema,
    errors: [...moveErrors, "checkout_not_deliverable"],
  }),
};
