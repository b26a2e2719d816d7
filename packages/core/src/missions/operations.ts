import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { logEntrySchema } from "../runs/transcripts.ts";
import { specSchema } from "../specs/spec.ts";
import { levels } from "./level.ts";
import {
  assistantSchema,
  MAX_MISSION_MESSAGE_CHARACTERS,
  referenceSchema,
  shellSchema,
  sketchSchema,
} from "./mission.ts";
import { entryViewSchema, missionSummarySchema, missionViewSchema } from "./view-schema.ts";

const MISSIONS = "/projects/:projectId/missions";
export const MISSION = `${MISSIONS}/:missionId`;
const oneMission = { ...inProject, missionId: z.string().max(200) };
export const oneEntry = { ...oneMission, entryId: z.string().max(200) };

const text = z.string().trim().min(1).max(MAX_MISSION_MESSAGE_CHARACTERS);
const title = z.string().trim().min(1).max(200);

/** No agent can read, start or steer a mission, and so none can change its own level. */
const personal = { onlyFor: "people" } as const;

export const missionOperations = {
  createMission: defineOperation({
    ...personal,
    summary: "Begin a chat: a mission, or with `explore` one that writes a spec. It calls no model",
    tier: "write",
    method: "POST",
    path: MISSIONS,
    status: 201,
    input: z.strictObject({
      ...inProject,
      title: title.optional(),
      level: z.enum(levels).default("edit"),
      assistant: assistantSchema.default({}),
      /** With a spec, it gives the chat that this spec already has, if there is one. */
      explore: z.strictObject({ specId: z.int().positive().optional() }).optional(),
    }),
    output: missionViewSchema,
    errors: ["project_not_found", "spec_not_found"],
  }),
  listMissions: defineOperation({
    ...personal,
    summary: "The chats whose title or entries hold every word, the latest first",
    tier: "read",
    method: "GET",
    path: MISSIONS,
    input: z.object({
      ...inProject,
      text: z.string().max(200).default(""),
      offset: z.int().min(0).default(0),
      limit: z.int().min(1).max(200).default(50),
    }),
    output: z.object({ missions: z.array(missionSummarySchema) }),
    errors: ["project_not_found"],
  }),
  getMission: defineOperation({
    ...personal,
    summary: "A chat with its latest entries and its cost",
    tier: "read",
    method: "GET",
    path: MISSION,
    input: z.object({ ...oneMission, limit: z.int().min(1).max(5000).default(200) }),
    output: missionViewSchema,
    errors: ["mission_not_found"],
  }),
  updateMission: defineOperation({
    ...personal,
    summary: "Change a chat's title, level, assistant or draft. A level holds at once, also in mid-turn",
    tier: "write",
    method: "PATCH",
    path: MISSION,
    input: z.strictObject({
      ...oneMission,
      title: title.optional(),
      level: z.enum(levels).optional(),
      assistant: assistantSchema.optional(),
      draft: sketchSchema.partial().optional(),
    }),
    output: missionViewSchema,
    errors: ["mission_not_found"],
  }),
  deleteMission: defineOperation({
    ...personal,
    summary: "Delete a chat and its logs. Its specs, runs and costs stay",
    tier: "destructive",
    method: "DELETE",
    path: MISSION,
    input: z.object(oneMission),
    output: z.object({ deleted: z.string() }),
    errors: ["mission_not_found", "mission_busy"],
  }),
  sayToMission: defineOperation({
    ...personal,
    summary: "Send a message. While a turn runs it is queued, or with `now` passed on where the provider allows",
    tier: "spend",
    adminFields: ["env", "sandbox"],
    method: "POST",
    path: `${MISSION}/messages`,
    status: 202,
    input: z.strictObject({
      ...oneMission,
      text,
      now: z.boolean().optional(),
      /** A repeat with the same id adds nothing. */
      clientId: z.string().max(100).optional(),
      ...shellSchema.shape,
    }),
    output: entryViewSchema,
    errors: ["mission_not_found", "reference_not_found", "mission_busy"],
  }),
  editMissionMessage: defineOperation({
    ...personal,
    summary: "Change a message that is still queued, or with null take it back",
    tier: "spend",
    method: "PATCH",
    path: `${MISSION}/messages/:entryId`,
    input: z.strictObject({ ...oneEntry, text: text.nullable() }),
    output: missionViewSchema,
    errors: ["mission_not_found", "reference_not_found", "already_decided"],
  }),
  sendQueued: defineOperation({
    ...personal,
    summary: "Give the queued messages to the running turn, where it takes any, or else begin a turn with them",
    tier: "spend",
    adminFields: ["env", "sandbox"],
    method: "POST",
    path: `${MISSION}/send`,
    status: 202,
    input: z.strictObject({ ...oneMission, ...shellSchema.shape }),
    output: missionViewSchema,
    errors: ["mission_not_found"],
  }),
  stopMission: defineOperation({
    ...personal,
    summary: "End the turn that is under way. Runs and processes go on, and queued messages stay",
    tier: "write",
    method: "POST",
    path: `${MISSION}/stop`,
    input: z.strictObject(oneMission),
    output: missionViewSchema,
    errors: ["mission_not_found"],
  }),
  readTurn: defineOperation({
    ...personal,
    summary: "What the assistant says and does in one turn, until that has ended",
    tier: "read",
    method: "GET",
    path: `${MISSION}/turns/:entryId`,
    input: z.object({ ...oneEntry, after: z.int().min(0).default(0) }),
    output: logEntrySchema,
    stream: true,
    errors: ["mission_not_found"],
  }),
  findReferences: defineOperation({
    summary: "The specs, runs, rails and files that a message could name after `@`",
    tier: "read",
    method: "GET",
    path: "/projects/:projectId/references",
    input: z.object({ ...inProject, text: z.string().max(200).default("") }),
    output: z.object({ references: z.array(referenceSchema) }),
    errors: ["project_not_found"],
  }),
  saveExploration: defineOperation({
    ...personal,
    summary: "Save an exploration's draft as a spec. A further save changes that same spec",
    tier: "write",
    method: "POST",
    path: `${MISSION}/spec`,
    input: z.strictObject({
      ...oneMission,
      /** For a spec that has not begun. */
      status: z.enum(["draft", "todo"]).default("todo"),
      /** Also replace fields that were edited on the spec meanwhile. */
      overwrite: z.boolean().optional(),
    }),
    output: specSchema,
    errors: ["mission_not_found", "invalid_spec", "stale_version"],
  }),
};
