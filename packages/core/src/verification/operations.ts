import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { sandboxModeSchema } from "../sandbox/sandbox.ts";
import { variablesSchema } from "../settings/environment.ts";
import { settingsLayerSchema, variableName } from "../settings/settings.ts";
import { commandResultSchema } from "./command.ts";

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

export const verificationOperations = {
  findVariables: defineOperation({
    summary: "Which of these variable names the repository mentions, leaving out providers' credentials",
    tier: "write",
    adminFields: ["env"],
    method: "POST",
    path: "/projects/:projectId/variables",
    input: z.strictObject({
      ...inProject,
      names: z.array(z.string().max(256)).max(5000),
      env: variablesSchema.optional(),
    }),
    output: z.object({ names: z.array(z.string()) }),
    errors: ["project_not_found", "invalid_base_branch", "invalid_settings", "git_failed"],
  }),
  initProject: defineOperation({
    summary: "Prove set-up and checks in a scratch worktree, without calling a model, and save them if they pass",
    tier: "admin",
    method: "POST",
    path: "/projects/:projectId/init",
    input: z.strictObject({
      ...inProject,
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
    output: z.discriminatedUnion("type", [z.object({ type: z.literal("progress"), text: z.string() }), proofSchema]),
    stream: true,
    errors: [
      "project_not_found",
      "invalid_base_branch",
      "invalid_settings",
      "isolation_failed",
      "sandbox_unavailable",
      "git_failed",
    ],
  }),
};
