import { z } from "zod";
import { costSchema, formatCost } from "../pricing/cost.ts";
import { count } from "../text/clip.ts";

const tierSchema = z.object({ agents: z.array(z.string()), calls: z.int(), cost: costSchema });

/** Whether the strong repairer was needed, and what each tier has cost. */
export const strongRepairSchema = z
  .object({
    /** The failure that called for it, as a code: a message could name things of this machine. Null if it was not called. */
    after: z.object({ stepId: z.string(), reason: z.string() }).nullable(),
    cheap: tierSchema,
    strong: tierSchema,
  })
  .meta({ id: "StrongRepair" });
export type StrongRepair = z.infer<typeof strongRepairSchema>;

const describeTier = ({ agents, calls, cost }: StrongRepair["cheap"]) =>
  `${formatCost(cost)} (${[...agents, count(calls, "call")].join(", ")})`;

export const describeStrongRepair = ({ after, cheap, strong }: StrongRepair) =>
  after
    ? `The strong model stepped in after "${after.stepId}" (${after.reason}). Cheap: ${describeTier(cheap)}. Strong: ${describeTier(strong)}.`
    : `The strong model was not called. Cheap: ${describeTier(cheap)}.`;

/** What a review packet says of it: one line, or none. */
export function tierLines({
  proof,
}: {
  proof: { "app-verified": { receipt: { strongRepair?: StrongRepair } | null } };
}) {
  const repair = proof["app-verified"].receipt?.strongRepair;
  return repair ? [describeStrongRepair(repair)] : [];
}
