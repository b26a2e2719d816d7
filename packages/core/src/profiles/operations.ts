import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { standingSchema } from "./comparison.ts";
import { profileDefinitionSchema, kebabName, profileSchema } from "./profile.ts";

const PROFILES = "/projects/:projectId/profiles";
const oneProfile = { ...inProject, name: z.string().max(200) };
const invalid = ["invalid_profile", "unknown_provider", "invalid_model"] as const;

export const profileOperations = {
  listProfiles: defineOperation({
    summary: "A project's profiles, and the one that a launch has if it names none",
    tier: "read",
    method: "GET",
    path: PROFILES,
    input: z.object(inProject),
    output: z.object({ profiles: z.array(profileSchema), usual: z.string().nullable() }),
    errors: ["project_not_found"],
  }),
  getProfile: defineOperation({
    summary: "One profile",
    tier: "read",
    method: "GET",
    path: `${PROFILES}/:name`,
    input: z.object(oneProfile),
    output: profileSchema,
    errors: ["profile_not_found"],
  }),
  createProfile: defineOperation({
    summary: "Store a choice of providers, models, efforts and custom agents under a name",
    tier: "write",
    method: "POST",
    path: PROFILES,
    status: 201,
    input: z.strictObject({ ...inProject, name: kebabName, definition: profileDefinitionSchema.prefault({}) }),
    output: profileSchema,
    errors: ["project_not_found", "name_taken", ...invalid],
    invalidInput: "invalid_profile",
  }),
  updateProfile: defineOperation({
    summary: "Replace a profile's definition. Runs that have been launched keep theirs",
    tier: "write",
    method: "PUT",
    path: `${PROFILES}/:name`,
    input: z.strictObject({ ...oneProfile, definition: profileDefinitionSchema }),
    output: profileSchema,
    errors: ["profile_not_found", ...invalid],
    invalidInput: "invalid_profile",
  }),
  deleteProfile: defineOperation({
    summary: "Delete a profile, and take it off the rails and the project's settings",
    tier: "destructive",
    method: "DELETE",
    path: `${PROFILES}/:name`,
    input: z.object(oneProfile),
    output: z.object({ deleted: z.string() }),
    errors: ["profile_not_found"],
  }),
  compareProfiles: defineOperation({
    summary: "Success rate, time and cost of each profile, over the runs of the last days that have ended",
    tier: "read",
    method: "GET",
    path: "/projects/:projectId/profile-comparison",
    input: z.object({ ...inProject, days: z.int().min(1).max(3650).default(30) }),
    output: z.object({ days: z.int(), standings: z.array(standingSchema) }),
    errors: ["project_not_found"],
  }),
};
