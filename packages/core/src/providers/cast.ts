import { z } from "zod";
import { billings } from "../pricing/call.ts";

const word = z.string().trim().min(1).max(200);

/** What is left out is the run's own, or for another provider that provider's default. */
export const agentWishSchema = z.strictObject({ provider: word, model: word, effort: word }).partial();
export type AgentWish = z.infer<typeof agentWishSchema>;

export const roleName = z.string().regex(/^[\w-]{1,40}$/);

export const agentSchema = z.object({
  provider: z.string(),
  model: z.string().nullable(),
  effort: z.string().nullable(),
  billing: z.enum(billings),
});
export type Agent = z.infer<typeof agentSchema>;

/** Who plays which role. `lead` plays all that have no entry. */
export const castSchema = z.object({
  lead: agentSchema,
  roles: z.record(z.string(), agentSchema),
  /** Takes over from a provider that is held or switched off. */
  fallback: agentSchema.nullable(),
});
export type Cast = z.infer<typeof castSchema>;

/** For a step's configuration. A role without an entry follows the one that the step names as `like`. */
export function agentFor(cast: Cast, { role, like }: Record<string, unknown>) {
  const entries = new Map<unknown, Agent>(Object.entries(cast.roles));
  return entries.get(role) ?? entries.get(like) ?? cast.lead;
}

export const membersOf = ({ lead, roles, fallback }: Cast) => [
  lead,
  ...Object.values(roles),
  ...(fallback ? [fallback] : []),
];

/** The first provider that both have, and that the second would bill in another way. */
export const rebilled = (before: readonly Agent[], after: readonly Agent[]) =>
  before.flatMap((was) => {
    const now = after.find(({ provider, billing }) => provider === was.provider && billing !== was.billing);
    return now ? { provider: was.provider, was: was.billing, now: now.billing } : [];
  })[0];
