import { z } from "zod";
import { runViewSchema } from "../runs/view-schema.ts";
import { actions, commentSchema, deliverySchema, implementationOutcomes, moves, otherMoves } from "./delivery.ts";

export const deliveryViewSchema = deliverySchema
  .omit({ id: true, lease: true, untidy: true, flags: true, watch: true, priorDecision: true, jointRootIds: true })
  .extend({
    deliveryId: z.string(),
    title: z.string(),
    repositoryName: z.string(),
    /** Shared by the deliveries of work in several repositories, through all generations. Otherwise null. */
    parentId: z.string().nullable(),
    /** Those deliveries as they now stand, this one's latest generation among them. */
    parts: z.array(
      deliverySchema.pick({ repositoryId: true, decision: true }).extend({
        deliveryId: z.string(),
        repositoryName: z.string(),
        commit: z.string().nullable(),
        prUrl: z.string().nullable(),
      }),
    ),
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
    /** What has become of the delivery that it is stacked on. An update catches up with that. */
    drift: z.enum(["merged", "changed"]).nullable(),
    /** The one next thing to do. */
    next: z.string().nullable(),
    /** This generation's, without those that only verify. */
    runs: z.array(runViewSchema),
  })
  .meta({ id: "Delivery" });
export type DeliveryView = z.infer<typeof deliveryViewSchema>;
