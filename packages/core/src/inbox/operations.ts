import { z } from "zod";
import { decisions } from "../delivery/delivery.ts";
import { defineOperation } from "../operations/operation.ts";
import { costSchema } from "../pricing/cost.ts";
import { runViewSchema } from "../runs/view-schema.ts";

/** Those that hold up an agent come first. */
export const inboxKinds = ["question", "approval", "budget", "failure", "review", "takeover"] as const;

const inboxItemSchema = z
  .object({
    /** The same for as long as the same thing is asked. */
    id: z.string(),
    kind: z.enum(inboxKinds),
    action: z.enum([
      "answer",
      "approve",
      "confirm",
      "raise_limit",
      "raise_budget",
      "switch_provider_on",
      "mend_connection",
      "diagnose",
      "review",
      "hand_back",
    ]),
    /** Null for a budget or a connection of all projects. */
    projectId: z.string().nullable(),
    runId: z.string().nullable(),
    deliveryId: z.string().nullable(),
    decision: z.enum(decisions).nullable(),
    specIds: z.array(z.int()),
    title: z.string(),
    message: z.string(),
    /** The action, as a command. */
    next: z.string(),
    /** The work has no passing receipt. */
    unverified: z.boolean(),
    cost: costSchema.nullable(),
    since: z.string(),
  })
  .meta({ id: "InboxItem" });
export type InboxItem = z.infer<typeof inboxItemSchema>;

export const inboxOperations = {
  getInbox: defineOperation({
    summary: "What needs a person, in all projects, each with its one next action; and the runs that need nobody",
    tier: "read",
    method: "GET",
    path: "/inbox",
    input: z.object({}),
    output: z.object({ items: z.array(inboxItemSchema), underWay: z.array(runViewSchema) }),
    errors: [],
  }),
};
