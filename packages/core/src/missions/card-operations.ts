import { z } from "zod";
import { launchErrors } from "../launch/operations.ts";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { logEntrySchema } from "../runs/transcripts.ts";
import { variablesSchema } from "../settings/environment.ts";
import { entryKinds, launchWishSchema, shellSchema } from "./mission.ts";
import { MISSION, oneEntry } from "./operations.ts";
import { entryViewSchema } from "./view-schema.ts";

const why = z.string().trim().max(2000).default("");
const env = variablesSchema.optional();
const PROCESSES = "/projects/:projectId/processes";
const oneProcess = { ...inProject, processId: z.string().max(200) };
const proposed = z.object({ entryId: z.string(), note: z.string() });
const decisionErrors = ["mission_not_found", "already_decided"] as const;

/** What a person confirms must be all that runs, so nothing in it may be unseen or reorder the rest. */
const command = z
  .string()
  .trim()
  .min(1)
  .max(2000)
  .regex(/^[^\p{C}\p{Zl}\p{Zp}]*$/u, "must be one line, with no control or invisible character");

export const cardOperations = {
  proposeLaunch: defineOperation({
    summary: "Show the user a launch as a card that they can edit and start. It starts nothing",
    tier: "read",
    onlyFor: "missions",
    method: "POST",
    path: "/projects/:projectId/launch-proposals",
    status: 201,
    input: launchWishSchema.extend({ ...inProject, why }),
    output: proposed,
    errors: [
      "spec_not_found",
      "rail_not_found",
      "loop_not_found",
      "loop_not_published",
      "unknown_provider",
      "mission_busy",
    ],
  }),
  checkLaunch: defineOperation({
    summary: "What in the backlog or on the rails stands in the way of a launch now. It fetches nothing",
    tier: "read",
    method: "POST",
    path: "/projects/:projectId/launch-checks",
    input: launchWishSchema.extend(inProject),
    output: z.object({ obstacle: z.string().nullable() }),
    errors: ["project_not_found"],
  }),
  launchProposal: defineOperation({
    summary: "Start a proposed launch, as proposed or as edited. A proposal is decided once",
    tier: "spend",
    onlyFor: "people",
    adminFields: ["env", "sandbox"],
    method: "POST",
    path: `${MISSION}/proposals/:entryId/launch`,
    status: 202,
    input: z.strictObject({ ...oneEntry, wish: launchWishSchema.optional(), ...shellSchema.shape }),
    output: entryViewSchema,
    errors: [...decisionErrors, ...launchErrors, "invalid_spec", "rail_not_found", "rail_limit_reached"],
  }),
  dismissProposal: defineOperation({
    summary: "Decline a proposed launch or process",
    tier: "write",
    onlyFor: "people",
    method: "POST",
    path: `${MISSION}/proposals/:entryId/dismiss`,
    input: z.strictObject(oneEntry),
    output: entryViewSchema,
    errors: decisionErrors,
  }),
  proposeProcess: defineOperation({
    summary: "Ask the user to start a lasting command, such as a dev server, in their checkout. It starts nothing",
    tier: "destructive",
    onlyFor: "missions",
    method: "POST",
    path: "/projects/:projectId/process-proposals",
    status: 201,
    input: z.strictObject({ ...inProject, command, repositoryId: z.string().optional(), why }),
    output: proposed,
    errors: ["repository_not_found", "mission_busy"],
  }),
  startProcess: defineOperation({
    summary: "Run a proposed command in the user's checkout, outside the sandbox. `command` must be the very same",
    tier: "admin",
    method: "POST",
    path: `${MISSION}/proposals/:entryId/start`,
    status: 202,
    input: z.strictObject({ ...oneEntry, command, env }),
    output: entryViewSchema,
    errors: [...decisionErrors, "mission_busy"],
  }),
  stopProcess: defineOperation({
    summary: "End a mission's process and all that it has started. Safe to repeat",
    tier: "destructive",
    method: "POST",
    path: `${PROCESSES}/:processId/stop`,
    input: z.strictObject(oneProcess),
    output: entryKinds.process,
    errors: ["mission_not_found"],
  }),
  readProcessLog: defineOperation({
    summary: "How a mission's process stands, and the last lines that it printed",
    tier: "read",
    method: "GET",
    path: `${PROCESSES}/:processId/log`,
    input: z.object({
      ...oneProcess,
      search: z.string().max(200).optional(),
      /** The `earlier` of the page before. */
      upTo: z.int().min(0).optional(),
      limit: z.int().min(1).max(1000).default(100),
    }),
    output: z.object({ process: entryKinds.process, entries: z.array(logEntrySchema), earlier: z.int().nullable() }),
    errors: ["mission_not_found"],
  }),
};
