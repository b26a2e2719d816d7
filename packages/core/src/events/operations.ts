import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { eventSchema } from "./event.ts";

export const eventOperations = {
  events: defineOperation({
    summary: "Follow events, from now or from after a given one",
    tier: "read",
    method: "GET",
    path: "/events",
    input: z.object({ projectId: z.string().optional(), after: z.int().min(0).optional() }),
    output: eventSchema,
    stream: true,
    errors: ["project_not_found"],
  }),
};
