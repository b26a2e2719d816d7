import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { type Api, commonVariables, isRefusal, pickVariables } from "@railyard/core/api";
import { type Installation, openServer } from "./server-process.ts";

/** Only allow-listed variables ever leave this process. */
export const callerVariables = (names: readonly string[] = []) =>
  pickVariables(process.env, [...commonVariables, ...names]);

/** The project of `--repo` or of the current folder, registered on first use. */
export const projectHere = async (api: Api, repo: string | undefined) => (await placeHere(api, repo)).projectId;

/** The same, with which of the project's repositories that folder is in. */
export async function placeHere(api: Api, repo: string | undefined) {
  const { id: projectId, repositories } = await api.openProject({ path: resolve(repo ?? "."), env: callerVariables() });
  const folder = `${realpathSync(repo ?? ".")}/`;
  return { projectId, repositoryId: repositories.find(({ path }) => folder.startsWith(`${path}/`))?.id };
}

export interface ProjectOptions {
  repo?: string;
  json?: boolean;
}

/** The server, with that project. */
export async function inProject(installation: Installation, { repo }: ProjectOptions) {
  const api = await openServer(installation);
  return { api, projectId: await projectHere(api, repo) };
}

/** The project, or undefined when no `--repo` was given and the current folder is in no usable repository. */
export const projectIfAny = (api: Api, repo: string | undefined) =>
  projectHere(api, repo).catch((error: unknown) => {
    if (repo === undefined && isRefusal(error) && error.code !== "server_unreachable") return undefined;
    throw error;
  });

/** That project, or outside a repository all of them. */
export async function projectsMeant(api: Api, repo: string | undefined) {
  const here = await projectIfAny(api, repo);
  return here === undefined ? (await api.listProjects()).projects.map(({ id }) => id) : [here];
}

/** A delivery by its id or a run's, with the caller's variables that work on it needs. */
export async function openDelivery(installation: Installation, deliveryId: string) {
  const api = await openServer(installation);
  const { variables, ...delivery } = await api.findDelivery({ deliveryId });
  return { api, delivery, env: callerVariables(variables) };
}

/** A run by its id, with the address that its operations take. */
export async function openRun(installation: Installation, runId: string) {
  const api = await openServer(installation);
  const { projectId, variables } = await api.findRun({ runId });
  return { api, address: { projectId, runId }, variables };
}
