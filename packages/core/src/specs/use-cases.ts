import * as Effect from "effect/Effect";
import { isRefusal } from "../errors.ts";
import { type Handlers, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import { addSpec, findSpec, refuseForeignRepositories, saveSpec } from "./backlog.ts";
import { parseSpec } from "./markdown.ts";
import type { specOperations } from "./operations.ts";
import { refusePrerequisites, summarize } from "./prerequisites.ts";
import { numberCriteria } from "./spec.ts";

export const specUseCases = ({ store, clock }: Pick<Ports, "store" | "clock">): Handlers<typeof specOperations> => ({
  createSpec: Effect.fnUntraced(function* ({ projectId, ...draft }) {
    const project = yield* rule(() => findProject(store.read, projectId));
    return yield* transact(store, (tx) => addSpec(tx, project, draft, clock.now()));
  }),

  listSpecs: Effect.fnUntraced(function* ({ projectId, ...query }) {
    yield* rule(() => findProject(store.read, projectId));
    const specs = store.read.specs.page(projectId, query);
    return { specs, nextAfter: specs[query.limit - 1]?.id ?? null };
  }),

  searchSpecs: Effect.fnUntraced(function* ({ projectId, ...query }) {
    yield* rule(() => findProject(store.read, projectId));
    const { specs, total } = store.read.specs.search(projectId, query);
    return { specs: specs.map((spec) => summarize(store.read, projectId, spec)), total };
  }),

  parseSpec: ({ text }) => rule(() => parseSpec(text)),

  getSpec: ({ projectId, specId }) => rule(() => findSpec(store.read, projectId, specId)),

  updateSpec: Effect.fnUntraced(function* ({ projectId, specId, ...edit }) {
    const project = yield* rule(() => findProject(store.read, projectId));
    yield* rule(() => refuseForeignRepositories(project, edit.repositoryIds));
    return yield* transact(store, (tx) => {
      const spec = findSpec(tx, projectId, specId);
      if (isRefusal(spec)) return spec;
      const given = Object.fromEntries(Object.entries(edit).filter(([, value]) => value !== undefined));
      const criteria = edit.criteria ? numberCriteria(edit.criteria, spec.criteria) : spec.criteria;
      const prerequisites = [...new Set(edit.prerequisites ?? spec.prerequisites)];
      return (
        refusePrerequisites((id) => tx.specs.get(projectId, id), specId, edit.prerequisites ?? []) ??
        saveSpec(tx, { ...spec, ...given, criteria, prerequisites }, clock.now())
      );
    });
  }),
});
