import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { variablesSchema } from "../settings/environment.ts";
import { specSchema } from "../specs/spec.ts";
import { inProject, projectSchema, repositoryNameSchema } from "./project.ts";

const folder = z.string().min(1).max(4096);
/** By its id or its name. */
const oneRepository = { ...inProject, repositoryId: z.string() };

// A repository's railyard.yaml names commands and limits, so no agent brings one in.
export const projectOperations = {
  openProject: defineOperation({
    summary: "The project of the repository around a folder, registered on first use",
    tier: "write",
    onlyFor: "people",
    adminFields: ["env"],
    method: "POST",
    path: "/projects",
    input: z.strictObject({
      path: folder,
      name: z.string().trim().min(1).max(100).optional(),
      env: variablesSchema.optional(),
    }),
    output: projectSchema,
    errors: ["not_a_repository", "no_commits", "git_unavailable"],
  }),
  listProjects: defineOperation({
    summary: "All projects",
    tier: "read",
    method: "GET",
    path: "/projects",
    input: z.object({}),
    output: z.object({ projects: z.array(projectSchema) }),
    errors: [],
  }),
  getProject: defineOperation({
    summary: "One project",
    tier: "read",
    method: "GET",
    path: "/projects/:projectId",
    input: z.object(inProject),
    output: projectSchema,
    errors: ["project_not_found"],
  }),
  addRepository: defineOperation({
    summary: "Add a repository to a project",
    tier: "write",
    onlyFor: "people",
    method: "POST",
    path: "/projects/:projectId/repositories",
    input: z.strictObject({ ...inProject, path: folder, name: repositoryNameSchema.optional() }),
    output: projectSchema,
    errors: [
      "project_not_found",
      "not_a_repository",
      "no_commits",
      "git_unavailable",
      "repository_in_use",
      "name_taken",
    ],
  }),
  renameRepository: defineOperation({
    summary: "Rename one of a project's repositories, and with it the folder that runs see it in",
    tier: "write",
    onlyFor: "people",
    method: "PATCH",
    path: "/projects/:projectId/repositories/:repositoryId",
    input: z.strictObject({ ...oneRepository, name: repositoryNameSchema }),
    output: projectSchema,
    errors: ["project_not_found", "repository_not_found", "repository_in_use", "name_taken"],
  }),
  removeRepository: defineOperation({
    summary: "Take a repository out of a project; its files stay as they are",
    tier: "destructive",
    onlyFor: "people",
    method: "DELETE",
    path: "/projects/:projectId/repositories/:repositoryId",
    input: z.object(oneRepository),
    output: projectSchema,
    errors: ["project_not_found", "repository_not_found", "repository_in_use"],
  }),
  createDemo: defineOperation({
    summary: "Make a sample project with a failing test, and a spec that the scripted provider implements",
    tier: "write",
    onlyFor: "people",
    adminFields: ["env"],
    method: "POST",
    path: "/demo",
    status: 201,
    input: z.strictObject({ env: variablesSchema.optional() }),
    output: z.object({ project: projectSchema, spec: specSchema }),
    errors: ["git_unavailable", "git_failed"],
  }),
};
