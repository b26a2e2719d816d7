import * as Effect from "effect/Effect";
import { rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject, findRepository } from "../projects/lookup.ts";
import type { Repository } from "../projects/project.ts";
import { gitVariables } from "../settings/environment.ts";
import { refuseCodePath } from "./paths.ts";

export const checkoutOf = ({ checkouts, host }: Ports, repository: Repository) =>
  checkouts.open(repository, gitVariables(host.env));

export const placeOf = ({ id, name }: Repository) => ({ repositoryId: id, repositoryName: name });

/** The repository that a request names, else the primary one, if its path may be shown. */
export const locate = Effect.fnUntraced(function* (
  ports: Ports,
  { projectId, repositoryId, path }: { projectId: string; repositoryId?: string; path?: string },
) {
  const project = yield* rule(() => findProject(ports.store.read, projectId));
  const repository = yield* rule(() => findRepository(project, repositoryId));
  if (path !== undefined) yield* rule(() => refuseCodePath(path));
  const meant = repositoryId === undefined ? project.repositories : [repository];
  return { project, repository, checkout: checkoutOf(ports, repository), meant };
});

export type Located = Effect.Success<ReturnType<typeof locate>>;
