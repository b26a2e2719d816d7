import { z } from "zod";
import { DELIVERY, oneDelivery } from "../delivery/operations.ts";
import { deliveryViewSchema } from "../delivery/view-schema.ts";
import { defineOperation } from "../operations/operation.ts";

const usageSchema = z.object({
  freeBytes: z.number(),
  worktrees: z.array(
    z.object({
      projectId: z.string(),
      runId: z.string(),
      deliveryId: z.string(),
      title: z.string(),
      path: z.string(),
      /** The machine that has it, unless that is the coordinator. The size is 0 while it is away. */
      worker: z.string().nullable(),
      bytes: z.number(),
      /** `unsaved`: it is finished, and was kept for what it holds. */
      state: z.enum(["in_use", "undecided", "unsaved"]),
      note: z.string().nullable(),
    }),
  ),
});

export const cleanupOperations = {
  getDiskUse: defineOperation({
    summary: "Each worktree's size, why it is still there, and the free space",
    tier: "read",
    method: "GET",
    path: "/disk",
    input: z.object({}),
    output: usageSchema,
    errors: [],
  }),
  cleanUp: defineOperation({
    summary: "Reclaim finished worktrees. Whatever is unsaved is first kept under a ref",
    tier: "destructive",
    method: "POST",
    path: "/disk/clean",
    input: z.strictObject({
      /** Also those of verified work that is still undecided. Its branch stays. */
      undecided: z.boolean().default(false),
      /** Also those with edits or commits made by hand, once these are under a ref. */
      force: z.boolean().default(false),
    }),
    output: usageSchema.extend({ reclaimed: z.int(), reclaimedBytes: z.number() }),
    errors: [],
  }),
  restoreDelivery: defineOperation({
    summary: "Bring discarded work back: verified work as a new delivery, anything else as a branch",
    tier: "write",
    method: "POST",
    path: `${DELIVERY}/restore`,
    input: z.object(oneDelivery),
    output: z.object({ branches: z.array(z.string()), delivery: deliveryViewSchema.nullable() }),
    errors: ["delivery_not_found", "not_restorable", "pr_decision_pending", "rail_limit_reached", "git_failed"],
  }),
};
