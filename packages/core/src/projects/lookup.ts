import { refuse } from "../errors.ts";
import type { Reader } from "../storage/store.ts";
import { primaryOf, type Project, repositoryCalled } from "./project.ts";

export const findProject = (reader: Reader, projectId: string) =>
  reader.projects.get(projectId) ??
  refuse("project_not_found", `There is no project ${projectId}. List the projects to find its id.`);

export const projectHolding = (reader: Reader, gitDir: string) =>
  reader.projects.all().find((project) => project.repositories.some((repository) => repository.gitDir === gitDir));

/** By its id or its name. Without either, the primary one. */
export const findRepository = (project: Project, idOrName: string | undefined) =>
  (idOrName === undefined ? primaryOf(project) : repositoryCalled(project, idOrName)) ??
  refuse(
    "repository_not_found",
    `The project has no repository ${idOrName}. It has ${project.repositories.map(({ name }) => name).join(", ")}; \`railyard repo add\` adds one.`,
  );
