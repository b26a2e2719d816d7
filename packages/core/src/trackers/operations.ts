import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { oneSpec } from "../specs/operations.ts";

const trackerViewSchema = z
  .object({
    connectionId: z.string(),
    name: z.string(),
    target: z.string(),
    paused: z.boolean(),
    /** Why it has paused, or why it could not be read the last time. */
    problem: z.string().nullable(),
    syncedAt: z.string().nullable(),
    /** How many specs have an issue there. */
    specs: z.int(),
    pending: z.int(),
    parked: z.int(),
  })
  .meta({ id: "Tracker" });

const specIssueSchema = z
  .object({
    /** The name of the project's tracker. */
    tracker: z.string().nullable(),
    issue: z.object({ key: z.string(), url: z.string(), statusName: z.string() }).nullable(),
    state: z.enum(["local", "synced", "differs", "pending", "parked", "paused", "gone", "disconnected"]),
    /** What a person should know: why it is not in step, and what the tracker has done to the spec. */
    notes: z.array(z.string()),
  })
  .meta({ id: "SpecIssue" });
export type SpecIssue = z.infer<typeof specIssueSchema>;

const path = "/projects/:projectId";

export const trackerOperations = {
  getTracker: defineOperation({
    summary: "The project's tracker, if it has one, and how far it is in step",
    tier: "read",
    method: "GET",
    path: `${path}/tracker`,
    input: z.object(inProject),
    output: z.object({ tracker: trackerViewSchema.nullable() }),
    errors: ["project_not_found"],
  }),
  syncTracker: defineOperation({
    summary: "Read all open issues of the project's tracker now, and send what is waiting",
    tier: "write",
    method: "POST",
    path: `${path}/tracker/sync`,
    input: z.strictObject(inProject),
    output: z.object({ added: z.int(), linked: z.int(), changed: z.int(), tracker: trackerViewSchema }),
    errors: ["project_not_found", "no_tracker", "invalid_connection", "connection_failed"],
  }),
  getSpecIssue: defineOperation({
    summary: "A spec's issue in the tracker, and whether the two are in step",
    tier: "read",
    method: "GET",
    path: `${path}/specs/:specId/issue`,
    input: z.object(oneSpec),
    output: specIssueSchema,
    errors: ["spec_not_found"],
  }),
  createSpecIssue: defineOperation({
    summary: "Give a spec an issue in the project's tracker, unless it has one",
    tier: "write",
    method: "POST",
    path: `${path}/specs/:specId/issue`,
    input: z.strictObject(oneSpec),
    output: specIssueSchema,
    errors: ["spec_not_found", "invalid_spec", "no_tracker", "invalid_connection"],
  }),
};
