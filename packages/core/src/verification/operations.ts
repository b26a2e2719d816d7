import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { sandboxModeSchema } from "../sandbox/sandbox.ts";
import { variablesSchema } from "../settings/environment.ts";
import { settingsLayerSchema, variableName } from "../settings/settings.ts";
import { commandResultSchema } from "./command.ts";
import { travellingReceiptSchema } from "./travelling.ts";

const proofSchema = z.object({
  type: z.literal("result"),
  passed: z.boolean(),
  saved: z.boolean(),
  setup: z.array(commandResultSchema),
  checks: z.array(commandResultSchema),
  /** The variables that were declared, or found to be needed. */
  variables: z.array(z.string()),
  notes: z.array(z.string()),
});
export type Proof = z.infer<typeof proofSchema>;

const reverificationSchema = z.object({
  type: z.literal("result"),
  commit: z.string(),
  receipt: travellingReceiptSchema,
  /** Every check passed here. */
  passed: z.boolean(),
  /** Each check ended as the receipt says, with the same numbers of tests. */
  matches: z.boolean(),
  differences: z.array(z.string()),
  ...proofSchema.pick({ setup: true, checks: true, notes: true }).shape,
});
export type Reverification = z.infer<typeof reverificationSchema>;

/** By id or name. Without one, the primary repository. */
const inRepository = { ...inProject, repositoryId: z.string().optional() };

const progressSchema = z.object({ type: z.literal("progress"), text: z.string() });

export const verificationOperations = {
  verifyCommit: defineOperation({
    summary: "Run the commands of a commit's published receipt again in a fresh checkout, and compare",
    tier: "admin",
    method: "POST",
    path: "/projects/:projectId/verify",
    input: z.strictObject({
      ...inRepository,
      commit: z.string().min(1).max(1024),
      /** Its JSON, or a pull request's body. Without it, the receipt is looked for in the repository and its remotes. */
      receipt: z.string().max(1_000_000).optional(),
      /** Command lines that the receipt must cover. */
      checks: z.array(z.string().trim().max(65_536)).max(100).default([]),
      /** Variables that the commands get, besides those of the project's settings. */
      variables: z.array(variableName).max(100).default([]),
      sandbox: sandboxModeSchema.optional(),
      env: variablesSchema.optional(),
    }),
    output: z.discriminatedUnion("type", [progressSchema, reverificationSchema]),
    stream: true,
    errors: [
      "project_not_found",
      "repository_not_found",
      "commit_not_found",
      "receipt_not_found",
      "invalid_receipt",
      "sandbox_unavailable",
      "isolation_failed",
      "git_failed",
    ],
  }),
  findVariables: defineOperation({
    summary: "Which of these variable names the repository mentions, leaving out providers' credentials",
    tier: "write",
    adminFields: ["env"],
    method: "POST",
    path: "/projects/:projectId/variables",
    input: z.strictObject({
      ...inRepository,
      names: z.array(z.string().max(256)).max(5000),
      env: variablesSchema.optional(),
    }),
    output: z.object({ names: z.array(z.string()) }),
    errors: ["project_not_found", "repository_not_found", "invalid_base_branch", "invalid_settings", "git_failed"],
  }),
  initProject: defineOperation({
    summary: "Prove set-up and checks in a scratch worktree, without calling a model, and save them if they pass",
    tier: "admin",
    method: "POST",
    path: "/projects/:projectId/init",
    input: z.strictObject({
      ...inRepository,
      checks: settingsLayerSchema.shape.checks,
      setup: settingsLayerSchema.shape.setup,
      variables: settingsLayerSchema.shape.variables,
      /** Variables to try if the commands fail without them. Those that turn out to be needed are saved. */
      candidates: z.array(variableName).max(100).default([]),
      /** Save even if a command fails. */
      force: z.boolean().default(false),
      sandbox: sandboxModeSchema.optional(),
      env: variablesSchema.optional(),
    }),
    output: z.discriminatedUnion("type", [progressSchema, proofSchema]),
    stream: true,
    errors: [
      "project_not_found",
      "repository_not_found",
      "invalid_base_branch",
      "invalid_settings",
      "isolation_failed",
      "sandbox_unavailable",
      "git_failed",
    ],
  }),
};
