import { z } from "zod";
import { agentWishSchema, roleName } from "../providers/cast.ts";

/** Used where nothing names a profile. */
export const DEFAULT_PROFILE = "default";
/** Named in order to have no profile, not even the default. */
export const NO_PROFILE = "none";

export const kebabName = z
  .string()
  .max(64)
  .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, "must be lower-case letters and digits, joined by hyphens");

/** Who plays a role. `agent` names a custom agent. */
const partSchema = agentWishSchema.extend({ agent: kebabName.optional() });
export type Part = z.infer<typeof partSchema>;

const ruleSchema = partSchema.extend({
  labels: z.array(z.string().trim().min(1).max(100)).max(50).default([]),
  /** It has no labels, and takes every spec that no earlier rule took. */
  default: z.boolean().optional(),
  role: roleName.default("developer"),
});

export const profileDefinitionSchema = agentWishSchema.extend({
  description: z.string().trim().max(500).default(""),
  roles: z
    .record(roleName, partSchema)
    .refine((roles) => Object.keys(roles).length <= 50, "may hold at most 50 roles")
    .default({}),
  fallback: agentWishSchema.optional(),
  strongRepair: agentWishSchema.optional(),
  routing: z.array(ruleSchema).max(50).default([]),
});
export type Definition = z.infer<typeof profileDefinitionSchema>;

export const profileSchema = z
  .object({ projectId: z.string(), name: z.string(), definition: profileDefinitionSchema, updatedAt: z.string() })
  .meta({ id: "Profile" });
export type Profile = z.infer<typeof profileSchema>;

/** One save of a custom agent. It is never changed. */
export const agentVersionSchema = z.object({
  projectId: z.string(),
  name: z.string(),
  version: z.int(),
  markdown: z.string(),
  createdAt: z.string(),
});
export type AgentVersion = z.infer<typeof agentVersionSchema>;

/** All that a launch takes from a profile. A revision starts from this again, whatever has become of the profile. */
const profileCopySchema = z.object({
  name: z.string(),
  definition: profileDefinitionSchema,
  agents: z.array(z.object({ name: z.string(), version: z.int(), instructions: z.string() })),
});
export type ProfileCopy = z.infer<typeof profileCopySchema>;

export const frozenProfileSchema = profileCopySchema.extend({
  /** The custom agent of each role in this run. */
  assigned: z.array(z.object({ role: z.string(), agent: z.string() })),
});
export type FrozenProfile = z.infer<typeof frozenProfileSchema>;

const partsOf = ({ roles, routing }: Definition): Part[] => [...Object.values(roles), ...routing];

export const agentNamesIn = (definition: Definition) => [
  ...new Set(partsOf(definition).flatMap(({ agent }) => agent ?? [])),
];

/** Each is a sentence. */
export function routingFaults({ routing }: Pick<Definition, "routing">) {
  return routing.flatMap(({ labels, role, default: isDefault, ...part }, index) =>
    [
      isDefault && labels.length > 0 && "is the default, so it takes no labels",
      !isDefault && labels.length === 0 && "has no labels. Give it some, or make it the default",
      isDefault &&
        routing.slice(index + 1).some((later) => later.role === role) &&
        `is the default, so it must be the ${role}'s last`,
      Object.values(part).every((value) => value === undefined) && "changes nothing. Give it an agent or a model",
    ].flatMap((fault) => (fault ? `Rule ${index + 1} ${fault}.` : [])),
  );
}
