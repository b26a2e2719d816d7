import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { runViewSchema } from "../runs/view-schema.ts";
import { deliverySchema, implementationOutcomes } from "./delivery.ts";

export const deliveryOperations = {
  getDelivery: defineOperation({
    summary: "The result of one launch, with its runs",
    tier: "read",
    method: "GET",
    path: "/projects/:projectId/rails/pr-deliveries/:deliveryId",
    input: z.object({ ...inProject, deliveryId: z.string() }),
    output: deliverySchema
      .extend({ implementationOutcome: z.enum(implementationOutcomes), runs: z.array(runViewSchema) })
      .meta({ id: "Delivery" }),
    errors: ["delivery_not_found"],
  }),
};
