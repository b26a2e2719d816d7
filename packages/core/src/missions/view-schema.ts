import { z } from "zod";
import { costSchema } from "../pricing/cost.ts";
import { entryKinds, missionSchema } from "./mission.ts";

const { said, turn, launch, stop, process } = entryKinds;

export const entryViewSchema = z
  .discriminatedUnion("kind", [
    said,
    turn.extend({ cost: costSchema, provider: z.string().nullable(), model: z.string().nullable() }),
    /** `deliveryIds` are the latest generations. */
    launch.extend({ deliveryIds: z.array(z.string()), isUndecided: z.boolean() }),
    stop,
    process,
  ])
  .meta({ id: "MissionEntry" });
export type EntryView = z.infer<typeof entryViewSchema>;

export const missionSummarySchema = missionSchema
  .pick({ id: true, projectId: true, title: true, level: true, updatedAt: true })
  .extend({ isExploration: z.boolean(), isWorking: z.boolean() });

export const missionViewSchema = missionSchema
  .extend({
    entries: z.array(entryViewSchema),
    /** How many older entries are left out. */
    earlier: z.int(),
    /** The turn that is under way. `steers` if a message can reach it. */
    working: z.object({ turnId: z.string(), steers: z.boolean() }).nullable(),
    /** For an exploration that has a spec, what saving would change in its text. */
    diff: z.string(),
    /** Of its own turns, without the runs that it launched. */
    cost: costSchema,
  })
  .meta({ id: "Mission" });
export type MissionView = z.infer<typeof missionViewSchema>;
