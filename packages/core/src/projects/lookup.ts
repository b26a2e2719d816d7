import { refuse } from "../errors.ts";
import type { Reader } from "../storage/store.ts";

export const findProject = (reader: Reader, projectId: string) =>
  reader.projects.get(projectId) ??
  refuse("project_not_found", `There is no project ${projectId}. List the projects to find its id.`);

export const projectHolding = (reader: Reader, gitDir: string) =>
  reader.projects.all().find((project) => project.repositories.some((repository) => repository.gitDir === gitDir));
