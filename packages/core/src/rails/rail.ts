import { z } from "zod";
import { refuse } from "../errors.ts";

export const FIRST_RAILS = 3;
const MAX_SPECS_PER_LAUNCH = 20;

export const railSchema = z.object({
  projectId: z.string(),
  railIndex: z.int(),
  name: z.string().nullable(),
  provider: z.string().nullable(),
  profile: z.string().nullable(),
  specIds: z.array(z.int()),
});
export type Rail = z.infer<typeof railSchema>;

export const railViewSchema = railSchema
  .extend({
    availability: z.enum(["busy", "pending_decision", "on_review", "free"]),
    /** The delivery that holds the rail. */
    deliveryId: z.string().nullable(),
  })
  .meta({ id: "Rail" });
export type RailView = z.infer<typeof railViewSchema>;

export const newRail = (projectId: string, railIndex: number): Rail => ({
  projectId,
  railIndex,
  name: null,
  provider: null,
  profile: null,
  specIds: [],
});

/** A rail at the lowest unused index. */
export function nextRail(projectId: string, rails: readonly Rail[], limit: number) {
  if (rails.length >= limit)
    return refuse(
      "rail_limit_reached",
      `The project has reached its limit of ${limit} rails, which is also its limit on undecided work. ` +
        "Decide on some of `railyard deliveries`, or raise railLimit.",
    );
  let index = 0;
  while (rails.some((rail) => rail.railIndex === index)) index++;
  return newRail(projectId, index);
}

export const refuseOverCap = (specCount: number) =>
  specCount > MAX_SPECS_PER_LAUNCH
    ? refuse(
        "rail_ticket_cap_exceeded",
        `A launch carries at most ${MAX_SPECS_PER_LAUNCH} specs, not ${specCount}. Launch them in smaller groups.`,
      )
    : undefined;

export const refusePendingDecision = ({ railIndex, deliveryId }: RailView) =>
  deliveryId === null
    ? undefined
    : refuse(
        "pr_decision_pending",
        `Rail ${railIndex} holds the undecided delivery ${deliveryId}. Decide on it, or use another rail.`,
        {
          deliveryId,
        },
      );
