import { z } from "zod";
import { deliveryViewSchema } from "../delivery/view-schema.ts";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { oneSpec } from "../specs/operations.ts";
import { specSummarySchema } from "../specs/spec.ts";
import { railViewSchema } from "./rail.ts";

export const oneRail = { ...inProject, railIndex: z.int().min(0) };
const railName = z.string().trim().max(60).nullable();

const boardRailSchema = railViewSchema.extend({
  /** Those of the delivery that holds it, else those lined up for its next launch that are still open. */
  specs: z.array(specSummarySchema),
  delivery: deliveryViewSchema.nullable(),
});
export type BoardRail = z.infer<typeof boardRailSchema>;

export const railOperations = {
  getBoard: defineOperation({
    summary: "A project's rails with their specs, deliveries and runs, and the labels that are in use",
    tier: "read",
    method: "GET",
    path: "/projects/:projectId/board",
    input: z.object(inProject),
    output: z.object({ rails: z.array(boardRailSchema), labels: z.array(z.string()) }),
    errors: ["project_not_found"],
  }),
  assignSpec: defineOperation({
    summary: "Line a spec up on a rail, and take it off any other; a null rail only takes it off",
    tier: "write",
    method: "PUT",
    path: "/projects/:projectId/specs/:specId/rail",
    input: z.strictObject({
      ...oneSpec,
      railIndex: oneRail.railIndex.nullable(),
      /** The spec that it goes before. Without one, it goes last. */
      before: z.int().optional(),
    }),
    output: z.object({ rails: z.array(railViewSchema) }),
    errors: [
      "spec_not_found",
      "rail_not_found",
      "rail_ticket_cap_exceeded",
      "tickets_in_flight",
      "spec_split",
      "rail_active",
      "pr_decision_pending",
      "invalid_spec",
    ],
  }),
  listRails: defineOperation({
    summary: "A project's rails, and what holds each",
    tier: "read",
    method: "GET",
    path: "/projects/:projectId/rails",
    input: z.object(inProject),
    output: z.object({ rails: z.array(railViewSchema) }),
    errors: ["project_not_found"],
  }),
  createRail: defineOperation({
    summary: "Add a rail at the lowest unused index",
    tier: "write",
    method: "POST",
    path: "/projects/:projectId/rails",
    status: 201,
    input: z.strictObject({ ...inProject, name: railName.optional() }),
    output: railViewSchema,
    errors: ["project_not_found", "rail_limit_reached"],
  }),
  deleteRail: defineOperation({
    summary: "Remove an idle rail. The others keep their indices",
    tier: "write",
    method: "DELETE",
    path: "/projects/:projectId/rails/:railIndex",
    input: z.object(oneRail),
    output: z.object({ railIndex: z.int() }),
    errors: ["rail_not_found", "cannot_delete_last_rail", "rail_active", "pr_decision_pending"],
  }),
  setRailSpecs: defineOperation({
    summary: "Choose the specs of a rail's next launch",
    tier: "write",
    method: "PUT",
    path: "/projects/:projectId/rails/:railIndex/specs",
    input: z.strictObject({ ...oneRail, specIds: z.array(z.int().positive()) }),
    output: railViewSchema,
    errors: ["rail_not_found", "spec_not_found", "rail_ticket_cap_exceeded"],
  }),
  setRailName: defineOperation({
    summary: "Name a rail",
    tier: "write",
    method: "PUT",
    path: "/projects/:projectId/rails/:railIndex/name",
    input: z.strictObject({ ...oneRail, name: railName }),
    output: railViewSchema,
    errors: ["rail_not_found"],
  }),
  setRailProvider: defineOperation({
    summary: "Choose a rail's provider; null means the project's",
    tier: "write",
    method: "PUT",
    path: "/projects/:projectId/rails/:railIndex/provider",
    input: z.strictObject({ ...oneRail, provider: z.string().nullable() }),
    output: railViewSchema,
    errors: ["rail_not_found", "unknown_provider"],
  }),
  setRailProfile: defineOperation({
    summary: "Choose a rail's profile; null means the project's, and `none` no profile",
    tier: "write",
    method: "PUT",
    path: "/projects/:projectId/rails/:railIndex/profile",
    input: z.strictObject({ ...oneRail, profile: z.string().min(1).max(200).nullable() }),
    output: railViewSchema,
    errors: ["rail_not_found", "invalid_profile"],
  }),
  stopRail: defineOperation({
    summary: "Cancel a rail's unfinished runs. Their work is kept",
    tier: "write",
    method: "POST",
    path: "/projects/:projectId/rails/:railIndex/stop",
    input: z.object(oneRail),
    output: z.object({ cancelledRunIds: z.array(z.string()) }),
    errors: ["rail_not_found"],
  }),
};
