import * as Effect from "effect/Effect";
import { reaches } from "../access/authorise.ts";
import { demoFiles, demoSettings, demoSpec } from "../demo/sample.ts";
import { isRefusal, refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { type Handlers, promised, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { FIRST_RAILS, newRail } from "../rails/rail.ts";
import { gitVariables, type Variables } from "../settings/environment.ts";
import { addSpec } from "../specs/backlog.ts";
import type { projectOperations } from "./operations.ts";
import { findProject, projectHolding } from "./lookup.ts";

export const projectUseCases = ({
  store,
  repositories,
  host,
  clock,
  ids,
}: Pick<Ports, "store" | "repositories" | "host" | "clock" | "ids">): Handlers<typeof projectOperations> => {
  const locate = (path: string, env: Variables) => promised(() => repositories.locate(path, gitVariables(env)));

  const open = Effect.fnUntraced(function* (path: string, name: string | undefined, env: Variables) {
    const found = yield* locate(path, env);
    return yield* transact(store, (tx) => {
      const known = projectHolding(tx, found.gitDir);
      if (known) {
        // Of a repository's checkouts, the one that the user last worked from counts. A run's worktree is not theirs.
        if (found.path.startsWith(`${host.home}/`) || known.repositories.some((one) => one.path === found.path))
          return known;
        const repositories = known.repositories.map((one) =>
          one.gitDir === found.gitDir ? { ...one, ...found } : one,
        );
        tx.projects.put({ ...known, repositories });
        return { ...known, repositories };
      }
      const project = {
        id: ids.next("prj"),
        name: name ?? found.path.split(/[\\/]/).at(-1) ?? "project",
        repositories: [{ id: ids.next("repo"), ...found }],
        createdAt: clock.now(),
      };
      tx.projects.put(project);
      for (let index = 0; index < FIRST_RAILS; index++) tx.rails.put(newRail(project.id, index));
      tx.events.append(event("project.added", project.createdAt, { projectId: project.id }));
      return project;
    });
  });

  return {
    openProject: ({ path, name, env = host.env }) => open(path, name, env),
    listProjects: (_input, caller) =>
      rule(() => ({ projects: store.read.projects.all().filter(({ id }) => reaches(caller, id)) })),
    getProject: ({ projectId }) => rule(() => findProject(store.read, projectId)),

    addRepository: Effect.fnUntraced(function* ({ projectId, path }) {
      const found = yield* locate(path, host.env);
      return yield* transact(store, (tx) => {
        const project = findProject(tx, projectId);
        if (isRefusal(project)) return project;
        const holder = projectHolding(tx, found.gitDir);
        if (holder?.id === projectId) return project;
        if (holder)
          return refuse(
            "repository_in_use",
            `${found.path} belongs to the project "${holder.name}". Use that project.`,
          );
        const updated = { ...project, repositories: [...project.repositories, { id: ids.next("repo"), ...found }] };
        tx.projects.put(updated);
        tx.events.append(event("project.updated", clock.now(), { projectId }));
        return updated;
      });
    }),

    createDemo: Effect.fnUntraced(function* ({ env = host.env }) {
      const path = yield* promised(() => repositories.createSample(ids.next("demo"), demoFiles, gitVariables(env)));
      const project = yield* open(path, "Railyard demo", env);
      const spec = yield* transact(store, (tx) => {
        tx.settings.put(project.id, demoSettings);
        return addSpec(tx, project, demoSpec, clock.now());
      });
      return { project, spec };
    }),
  };
};
