import { z } from "zod";
import { costSchema } from "../pricing/cost.ts";
import { blueprintSchema } from "./blueprint.ts";
import { progressSchema } from "./progress.ts";

export const blueprintSummarySchema = blueprintSchema
  .pick({ id: true, projectId: true, updatedAt: true })
  .extend({ title: z.string() });

export const blueprintViewSchema = blueprintSchema
  .omit({ drafting: true, callIds: true })
  .extend({
    title: z.string(),
    /** `specs`: the blueprint is filled. `ready`: the project can be created. `creating`: that was begun. */
    stage: z.enum(["interview", "specs", "ready", "creating", "created"]),
    /** Why the next milestone's specs cannot be written now. */
    blocker: z.string().nullable(),
    milestones: z.array(
      z.object({
        label: z.string(),
        title: z.string(),
        goal: z.string(),
        plannedSpecs: z.array(z.string()),
        progress: progressSchema,
      }),
    ),
    /** The next milestone's specs. One that is only outlined has no description yet. */
    drafts: z.array(
      z.object({
        title: z.string(),
        summary: z.string(),
        description: z.string().nullable(),
        criteria: z.array(z.string()),
      }),
    ),
    /** Of the interview and of writing specs. */
    cost: costSchema,
  })
  .meta({ id: "Blueprint" });
export type BlueprintView = z.infer<typeof blueprintViewSchema>;
