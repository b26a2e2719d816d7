import { z } from "zod";
import { DELIVERY, oneDelivery } from "../delivery/operations.ts";
import { defineOperation } from "../operations/operation.ts";
import { variablesSchema } from "../settings/environment.ts";
import { commandSchema } from "./command.ts";

const commands = z.array(commandSchema);

const offerSchema = z
  .object({
    /** Stands for the commit and these commands. */
    id: z.string(),
    commit: z.string(),
    /** `project`: it has checks by now. `files`: the commit's manifests or its railyard.yaml. `plan`: the agent's plan. */
    source: z.enum(["project", "files", "plan"]),
    commands: z.object({ setup: commands, checks: commands, quickChecks: commands, teardown: commands }),
    /** The run that is verifying the commit now. */
    runId: z.string().nullable(),
  })
  .meta({ id: "ChecksOffer" });
export type ChecksOffer = z.infer<typeof offerSchema>;

const errors = ["delivery_not_found", "invalid_settings", "git_failed"] as const;

export const adoptionOperations = {
  getChecksOffer: defineOperation({
    summary: "The commands with which an unverified delivery could be verified. It runs none of them",
    tier: "read",
    method: "GET",
    path: `${DELIVERY}/checks`,
    input: z.object(oneDelivery),
    output: z.object({ offer: offerSchema.nullable() }),
    errors,
  }),
  adoptChecks: defineOperation({
    summary: "Make the offered commands the project's, and start a run that verifies the delivery with them",
    tier: "admin",
    method: "POST",
    path: `${DELIVERY}/checks`,
    status: 202,
    input: z.strictObject({ ...oneDelivery, offerId: z.string(), env: variablesSchema.optional() }),
    output: z.object({ runId: z.string() }),
    errors: [...errors, "nothing_proposed", "stale_decision", "operation_in_progress"],
  }),
};
