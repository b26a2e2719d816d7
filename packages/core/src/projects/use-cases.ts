import * as Effect from "effect/Effect";
import { reaches } from "../access/authorise.ts";
import { demoFiles, demoSettings, demoSpec } from "../demo/sample.ts";
import { isRefusal, type RailyardError } from "../errors.ts";

import { type Handlers, promised, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { gitVariables, type Variables } from "../settings/environment.ts";
import { addSpec } from "../specs/backlog.ts";
import type { Transaction } from "../storage/store.ts";
import type { projectOperations } from "./operations.ts";
import { findProject, findRepository, projectHolding } from "./lookup.ts";
import { nameFor, refuseBusy, refuseJoining, refuseLeaving, refuseName, saveRepositories } from "./members.ts";
import type { Project, Repository } from "./project.ts";
import { register } from "./register.ts";
import { refuseDissolving } from "./unused.ts";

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
      const named = name ?? found.path.split(/[\\/]/).at(-1) ?? "project";
      return register(tx, ids, { id: ids.next("prj"), name: named, found }, clock.now());
    });
  });

  const change = (
    { projectId, repositoryId }: { projectId: string; repositoryId: string },
    edit: (tx: Transaction, project: Project, repository: Repository) => Repository[] | RailyardError,
  ) =>
    transact(store, (tx) => {
      const project = findProject(tx, projectId);
      if (isRefusal(project)) return project;
      const repository = findRepository(project, repositoryId);
      const edited = isRefusal(repository) ? repository : edit(tx, project, repository);
      return isRefusal(edited) ? edited : saveRepositories(tx, project, edited, clock.now());
    });

  return {
    openProject: ({ path, name, env = host.env }) => open(path, name, env),
    listProjects: (_input, caller) =>
      rule(() => ({ projects: store.read.projects.all().filter(({ id }) => reaches(caller, id)) })),
    getProject: ({ projectId }) => rule(() => findProject(store.read, projectId)),

    addRepository: Effect.fnUntraced(function* ({ projectId, path, name }) {
      const found = yield* locate(path, host.env);
      return yield* transact(store, (tx) => {
        const project = findProject(tx, projectId);
        if (isRefusal(project)) return project;
        const holder = projectHolding(tx, found.gitDir);
        if (holder?.id === projectId) return project;
        const added = { id: ids.next("repo"), name: name ?? nameFor(found.path, project.repositories), ...found };
        const refusal = (holder && refuseDissolving(tx, holder, found.path)) ?? refuseJoining(project, added);
        if (refusal) return refusal;
        if (holder) {
          tx.settings.put(added.id, tx.settings.get(holder.id));
          tx.projects.remove(holder.id);
        }
        return saveRepositories(tx, project, [...project.repositories, added], clock.now());
      });
    }),

    renameRepository: ({ name, ...address }) =>
      change(address, (tx, project, repository) => {
        const others = project.repositories.filter((one) => one !== repository);
        return (
          refuseName(others, name) ??
          refuseBusy(tx, project, repository) ??
          project.repositories.map((one) => (one === repository ? { ...one, name } : one))
        );
      }),

    removeRepository: (address) =>
      change(
        address,
        (tx, project, repository) =>
          refuseLeaving(tx, project, repository) ?? project.repositories.filter((one) => one !== repository),
      ),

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
