import { z } from "zod";

export const MAX_ADDENDA = 50;

export const addendumFields = {
  kind: z.enum(["change-request", "review-feedback", "clarification", "constraint"]),
  title: z.string().trim().min(1).max(200),
  body: z.string().max(8000),
};

/** Extends a spec without editing it. */
export const addendumSchema = z
  .object({
    projectId: z.string(),
    specId: z.int(),
    id: z.int(),
    ...addendumFields,
    status: z.enum(["open", "in_flight", "applied", "dismissed"]),
    /** The run that took it. */
    runId: z.string().nullable(),
  })
  .meta({ id: "Addendum" });
export type Addendum = z.infer<typeof addendumSchema>;
