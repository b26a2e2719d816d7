import { z } from "zod";
import { originSchema } from "../delivery/delivery.ts";
import { defineOperation } from "../operations/operation.ts";
import { billings } from "../pricing/call.ts";
import { inProject, MAX_REPOSITORIES } from "../projects/project.ts";
import { agentWishSchema, castSchema } from "../providers/cast.ts";
import { oneRail } from "../rails/operations.ts";
import { followUpSchema } from "../runs/brief.ts";
import { warningSchema } from "../runs/problem.ts";
import { runViewSchema } from "../runs/view-schema.ts";
import { sandboxModeSchema } from "../sandbox/sandbox.ts";
import { variablesSchema } from "../settings/environment.ts";
import { settingsLayerSchema, settingsSchema, slots, sourcesSchema } from "../settings/settings.ts";

const { loop, provider, model, effort, roles, fallback, baseBranch, checks, setup, maxCostUsd, maxTokens, maxMinutes } =
  settingsLayerSchema.shape;

export const revisionNoteSchema = z.string().trim().max(20_000);

export const launchOptionsSchema = z.strictObject({
  loopId: loop,
  /** `none` means no profile, not even the default. */
  profile: settingsLayerSchema.shape.profile,
  provider,
  model,
  effort,
  roles,
  fallback,
  /** Gets one attempt if the work of the others fails. */
  strongRepair: settingsLayerSchema.shape.strongRepair,
  /** Globs. A change to any other file waits for a person. */
  writeScope: settingsLayerSchema.shape.writeScope,
  /** Each works on the spec in a worktree of its own, and one's commit is delivered. */
  race: z.array(agentWishSchema).min(2).max(8).optional(),
  racePick: settingsLayerSchema.shape.racePick,
  baseBranch,
  checks,
  setup,
  maxCostUsd,
  maxTokens,
  maxMinutes,
  /** How many agents, and how many of a repository's checks, run at once. */
  parallel: slots.optional(),
  /** Options by provider. `providerOptions` are those of the run's own. */
  providers: settingsLayerSchema.shape.providers,
  providerOptions: z.record(z.string(), z.unknown()).optional(),
  /** The caller's variables. Only allow-listed ones are kept. Without it, the server's own are used. */
  env: variablesSchema.optional(),
  sandbox: sandboxModeSchema.optional(),
  /** Start from the base that `planLaunch` has just fetched. */
  reuseFetch: z.boolean().optional(),
  /** Open a draft as soon as the work is verified. */
  openPullRequest: z.boolean().optional(),
  /** Add the work to this open pull request. */
  targetPrNumber: z.int().positive().optional(),
  followUp: followUpSchema.optional(),
  ...originSchema.shape,
});
export type LaunchOptions = z.infer<typeof launchOptionsSchema>;

export const adminFields = [
  "checks",
  "setup",
  "maxCostUsd",
  "maxTokens",
  "maxMinutes",
  "parallel",
  "writeScope",
  "providers",
  "providerOptions",
  "env",
  "sandbox",
];

/** Two push the work. With the third, checks and limits would come from a branch that an agent may have written. */
const approvals = ["openPullRequest", "targetPrNumber", "baseBranch"];

export const planErrors = [
  "project_not_found",
  "invalid_base_branch",
  "invalid_settings",
  "invalid_model",
  "invalid_profile",
  "unknown_provider",
  "not_a_repository",
  "repository_not_found",
  "git_failed",
] as const;

export const loopErrors = [
  "loop_not_found",
  "loop_not_published",
  "invalid_loop",
  "spec_required",
  "loop_takes_no_spec",
  "revision_loop_requires_revision",
] as const;

export const launchErrors = [
  ...planErrors,
  "spec_not_found",
  "rail_ticket_cap_exceeded",
  "repository_scope_incomplete",
  "several_repositories_unsupported",
  "cost_cap_unsupported",
  ...loopErrors,
  "tickets_in_flight",
  "spec_is_draft",
  "spec_split",
  "provider_unavailable",
  "sandbox_unavailable",
  "isolation_failed",
  "gh_failed",
  "invalid_target_pr",
  "target_pr_not_found",
  "target_pr_not_open",
  "target_pr_fork",
  "target_pr_invalid",
  "target_pr_unfetchable",
  "follow_up_requires_target",
  "pr_decision_pending",
] as const;

/** By id or name, in place of the primary one: for new specs that name none, and for a loop that takes no spec. */
const repositoryId = z.string().optional();
/** By id or name, all that the launch covers. It must include those that the specs name. */
const repositoryIds = z.array(z.string()).max(MAX_REPOSITORIES).optional();

export const launchOperations = {
  planLaunch: defineOperation({
    summary: "Fetch the base, and show the settings and variables that a launch would use",
    tier: "write",
    adminFields,
    approvals,
    method: "POST",
    path: "/projects/:projectId/launch-plan",
    input: launchOptionsSchema.extend({ ...inProject, repositoryId }),
    output: z.object({
      base: z.object({ branch: z.string(), commit: z.string(), warnings: z.array(warningSchema) }),
      settings: settingsSchema,
      sources: sourcesSchema,
      providerName: z.string(),
      /** The names to send in `env`. A trailing `*` matches any ending. */
      variables: z.array(z.string()),
    }),
    errors: planErrors,
  }),
  startRuns: defineOperation({
    summary: "Run specs, each with its own delivery, on the lowest free rail or a new one",
    tier: "spend",
    adminFields,
    approvals,
    method: "POST",
    path: "/projects/:projectId/agent-runtime/runs",
    status: 202,
    input: launchOptionsSchema.extend({
      ...inProject,
      /** Each is a spec's number, or the text of a new one: Markdown or plain words. None, for a loop that takes none. */
      specs: z.array(z.union([z.int().positive(), z.string()])).default([]),
      /** One delivery for all, with a commit for each. */
      together: z.boolean().optional(),
      repositoryId,
      repositoryIds,
    }),
    output: z.object({ runs: z.array(runViewSchema), billing: z.enum(billings), cast: castSchema }),
    errors: [...launchErrors, "invalid_spec", "rail_limit_reached"],
  }),
  launchRail: defineOperation({
    summary: "Run a rail's specs in turn, as one delivery, or revise the delivery that holds it",
    tier: "spend",
    adminFields,
    approvals,
    method: "POST",
    path: "/projects/:projectId/rails/:railIndex/launch",
    status: 202,
    input: launchOptionsSchema.extend({
      ...oneRail,
      mode: z.enum(["implement", "freestyle", "loop"]).optional(),
      /** In place of those that are on the rail. */
      specIds: z.array(z.int().positive()).optional(),
      repositoryIds,
      revisionOfDeliveryId: z.string().optional(),
      revisionNote: revisionNoteSchema.optional(),
    }),
    output: z.object({
      loopRunIds: z.array(z.string()),
      railIndex: z.int(),
      mode: z.string(),
      isolated: z.literal(true),
      deliveryId: z.string(),
    }),
    errors: [
      ...launchErrors,
      "rail_not_found",
      "rail_empty",
      "revision_note_required",
      "invalid_revision_target",
      "operation_in_progress",
      "pr_delivery_generation_conflict",
      "delivery_repository_scope_changed",
    ],
  }),
};
