import { z } from "zod";

export const MAX_REPOSITORIES = 20;

export const repositoryNameSchema = z
  .string()
  .regex(/^[A-Za-z0-9][\w.-]{0,59}$/, "must be a letter or a digit, then up to 59 letters, digits, dots, - and _");

export const repositorySchema = z.object({
  id: z.string(),
  /** Unique in the project. In a run over several repositories, it is the folder of this one's worktree. */
  name: z.string(),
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

export const repositoryCalled = (project: Project, idOrName: string) =>
  project.repositories.find(({ id, name }) => id === idOrName || name === idOrName);
