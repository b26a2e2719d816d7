import { z } from "zod";
import { runViewSchema } from "../runs/view-schema.ts";
import { actions, commentSchema, deliverySchema, implementationOutcomes, moves, otherMoves } from "./delivery.ts";

export const deliveryViewSchema = deliverySchema
  .omit({ id: true, lease: true, untidy: true, flags: true, watch: true, priorDecision: true })
  .extend({
    deliveryId: z.string(),
    title: z.string(),
    implementationOutcome: z.enum(implementationOutcomes),
    deliveryOutcome: z.enum([
      "pending",
      "ready",
      "delivered",
      "partial",
      "no_changes",
      "retryable_failure",
      "blocked",
      "not_started",
    ]),
    prState: z.enum(["none", "local-only", "pushed", "pr-created"]),
    prUrl: z.string().nullable(),
    supersededById: z.string().nullable(),
    /** The move that holds the lease. */
    busyWith: z.enum(moves).nullable(),
    legalActions: z.array(z.enum(actions)),
    legalMoves: z.array(z.enum(otherMoves)),
    /** Review comments from people with write access that no run has dealt with. */
    openComments: z.array(commentSchema),
    /** Set while the forge cannot be read. */
    watchError: z.string().nullable(),
    nextLookAt: z.string().nullable(),
    /** The one next thing to do. */
    next: z.string().nullable(),
    /** This generation's, without those that only verify. */
    runs: z.array(runViewSchema),
  })
  .meta({ id: "Delivery" });
export type DeliveryView = z.infer<typeof deliveryViewSchema>;
