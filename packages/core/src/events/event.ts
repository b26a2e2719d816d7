import { z } from "zod";

export const eventSchema = z
  .object({
    id: z.int(),
    type: z.string(),
    at: z.string(),
    projectId: z.string().nullable(),
    runId: z.string().nullable(),
    data: z.record(z.string(), z.unknown()),
  })
  .meta({ id: "Event" });

export type RailyardEvent = z.infer<typeof eventSchema>;
export type NewEvent = Omit<RailyardEvent, "id">;

export const event = (
  type: string,
  at: string,
  about: { projectId: string | null; runId?: string | null },
  data: NewEvent["data"] = {},
): NewEvent => ({ type, at, projectId: about.projectId, runId: about.runId ?? null, data });
