import { z } from "zod";
import { refuse } from "../errors.ts";
import type { Reader } from "../storage/store.ts";

export const repositorySchema = z.object({
  id: z.string(),
  /** The user's checkout. */
  path: z.string(),
  /** The git directory that all of its worktrees share. It identifies the repository. */
  gitDir: z.string(),
});
export type Repository = z.infer<typeof repositorySchema>;

export const projectSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    /** The first is the primary one. */
    repositories: z.array(repositorySchema).min(1),
    createdAt: z.string(),
  })
  .meta({ id: "Project" });
export type Project = z.infer<typeof projectSchema>;

export const inProject = { projectId: z.string() };

export const primaryOf = (project: Project) => project.repositories[0] as Repository;

export const findProject = (reader: Reader, projectId: string) =>
  reader.projects.get(projectId) ??
  refuse("project_not_found", `There is no project ${projectId}. List the projects to find its id.`);

export const projectHolding = (reader: Reader, gitDir: string) =>
  reader.projects.all().find((project) => project.repositories.some((repository) => repository.gitDir === gitDir));
