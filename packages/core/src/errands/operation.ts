import { z } from "zod";
import { adminFields, launchOptionsSchema, planErrors } from "../launch/operations.ts";
import { costSchema } from "../pricing/cost.ts";
import { inProject } from "../projects/project.ts";
import { agentSchema } from "../providers/cast.ts";

/** What every operation that sends an errand takes. It chooses the agent as a launch chooses its lead. */
export const errandOptions = launchOptionsSchema
  .pick({
    profile: true,
    provider: true,
    model: true,
    effort: true,
    providers: true,
    providerOptions: true,
    maxCostUsd: true,
    maxTokens: true,
    maxMinutes: true,
    env: true,
    sandbox: true,
    reuseFetch: true,
  })
  .extend(inProject);
export type ErrandOptions = z.infer<typeof errandOptions>;

export const errandItemSchema = z
  .discriminatedUnion("type", [
    z.object({ type: z.literal("progress"), text: z.string() }),
    z.object({ type: z.literal("result"), text: z.string(), callId: z.string(), agent: agentSchema, cost: costSchema }),
  ])
  .meta({ id: "ErrandItem" });
export type ErrandItem = z.infer<typeof errandItemSchema>;

/** A stream, because a call may take longer than a client waits for an answer. Leaving it ends the call. */
export const errandOperation = {
  tier: "spend",
  adminFields,
  method: "POST",
  stream: true,
  errors: [
    ...planErrors,
    "provider_unavailable",
    "sandbox_unavailable",
    "isolation_failed",
    "cost_cap_unsupported",
    "budget_exceeded",
    "call_failed",
  ],
} as const;
