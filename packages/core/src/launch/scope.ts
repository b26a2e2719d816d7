import { isRefusal, refuse } from "../errors.ts";
import type { Ports } from "../ports.ts";
import { findRepository } from "../projects/lookup.ts";
import { primaryOf, type Project, type Repository, repositoryCalled } from "../projects/project.ts";
import type { LaunchOptions } from "./operations.ts";
import { prepareLaunch } from "./prepare.ts";

/** Those that the specs name and those that the launch adds, in the project's order. With neither, `fallback`. */
export function repositoriesFor(project: Project, names: readonly string[], fallback?: string) {
  const found = (names.length > 0 ? names : [fallback]).map((name) => findRepository(project, name));
  return found.find(isRefusal) ?? project.repositories.filter((repository) => found.includes(repository));
}

/** Base branches by repository, in place of the one that a launch names for all. */
export type Bases = Record<string, string | undefined>;

export function prepareIn(
  ports: Ports,
  project: Project,
  all: readonly Repository[],
  options: LaunchOptions,
  bases: Bases = {},
) {
  const [first = primaryOf(project)] = all;
  const scope = all.length > 1 ? all.map((repository) => ({ repository, baseBranch: bases[repository.id] })) : [];
  return prepareLaunch(
    ports,
    project,
    first,
    { ...options, baseBranch: bases[first.id] ?? options.baseBranch },
    undefined,
    scope,
  );
}

/** A launch may add to the repositories of its specs, and never leave one out. */
export function refuseNarrower(project: Project, needed: readonly string[], given: readonly string[] | undefined) {
  const named = given?.map((one) => repositoryCalled(project, one)?.id);
  const missing =
    named && needed.map((one) => repositoryCalled(project, one)).find((one) => one && !named.includes(one.id));
  return (
    missing && refuse("repository_scope_incomplete", `The specs need the repository ${missing.name}. Name that too.`)
  );
}
