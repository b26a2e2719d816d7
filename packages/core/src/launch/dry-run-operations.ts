import { z } from "zod";
import { definitionSchema } from "../loops/definition.ts";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { agentSchema } from "../providers/cast.ts";
import { adminFields, launchOptionsSchema, loopErrors, planErrors } from "./operations.ts";

const dryRunSchema = z.object({
  loopName: z.string(),
  takesSpec: z.boolean(),
  /** In a race, each goes through these steps. The first one's agent is shown. */
  candidates: z.array(z.string()),
  steps: z.array(
    z.object({
      stepId: z.string(),
      kind: z.string(),
      title: z.string().nullable(),
      /** Null for a step that calls none. */
      agent: agentSchema.omit({ billing: true }).extend({ role: z.string() }).nullable(),
      /** What only a run can know stands between ‹ and ›. How to format the reply is added to it. */
      prompt: z.string().nullable(),
      commands: z.array(z.string()),
      /** The values that a shell step's line names. */
      variables: z.record(z.string(), z.string()),
      next: z.array(z.object({ on: z.string(), to: z.string() })),
    }),
  ),
});
export type DryRun = z.infer<typeof dryRunSchema>;

export const dryRunOperations = {
  dryRun: defineOperation({
    summary:
      "Fetch the base, and show each step of a launch with its agent, prompt and commands. It runs and spends nothing",
    tier: "write",
    adminFields,
    method: "POST",
    path: "/projects/:projectId/dry-run",
    input: launchOptionsSchema.extend({
      ...inProject,
      /** A spec's number or text. Without it, an example stands in. */
      spec: z.union([z.int().positive(), z.string()]).optional(),
      /** In place of a published loop. */
      definition: definitionSchema.optional(),
    }),
    output: dryRunSchema,
    errors: [...planErrors, ...loopErrors, "spec_not_found", "invalid_spec"],
  }),
};
