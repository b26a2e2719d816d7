import { z } from "zod";
import type { Fork } from "../loops/loop.ts";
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
  /** Gets one attempt if the others fail. */
  strong: agentSchema.nullable(),
  /** Those who race, by name. */
  candidates: z.record(z.string(), agentSchema),
});
export type Cast = z.infer<typeof castSchema>;

/** For a step's configuration. A role without an entry follows the one that the step names as `like`. */
export function agentFor(cast: Cast, { role, like, strong }: Record<string, unknown>) {
  if (strong === true && cast.strong) return cast.strong;
  const entries = new Map<unknown, Agent>(Object.entries(cast.roles));
  return entries.get(role) ?? entries.get(like) ?? cast.lead;
}

/** A candidate leads its run and does all its writing. Readers that were named, such as a reviewer, are common to all. */
export function castOf(cast: Cast, { name, loop, isCandidate }: Fork): Cast {
  const lead = cast.candidates[name];
  if (!isCandidate || !lead) return cast;
  const writers = loop.steps.filter(({ kind }) => kind === "agent").flatMap(({ config }) => [config.role, config.like]);
  const roles = Object.entries(cast.roles).filter(([role]) => !writers.includes(role));
  return { lead, roles: Object.fromEntries(roles), fallback: null, strong: null, candidates: {} };
}

export const membersOf = ({ lead, roles, fallback, strong, candidates }: Cast) =>
  [lead, ...Object.values(roles), fallback, strong, ...Object.values(candidates)].filter((agent) => agent !== null);

/** The first provider that both have, and that the second would bill in another way. */
export const rebilled = (before: readonly Agent[], after: readonly Agent[]) =>
  before.flatMap((was) => {
    const now = after.find(({ provider, billing }) => provider === was.provider && billing !== was.billing);
    return now ? { provider: was.provider, was: was.billing, now: now.billing } : [];
  })[0];
