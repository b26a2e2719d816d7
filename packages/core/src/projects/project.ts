import { z } from "zod";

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
