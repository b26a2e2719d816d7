import * as Effect from "effect/Effect";
import { isRefusal, refuse } from "../errors.ts";
import { type Handlers, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import { offerUndo } from "../writing/undo.ts";
import { addSpec, editSpec, findSpec } from "./backlog.ts";
import { parseSpec } from "./markdown.ts";
import type { specOperations } from "./operations.ts";
import { summarize } from "./prerequisites.ts";
import { viewSpec } from "./view.ts";

export const specUseCases = ({
  store,
  clock,
  ids,
}: Pick<Ports, "store" | "clock" | "ids">): Handlers<typeof specOperations> => ({
  createSpec: Effect.fnUntraced(function* ({ projectId, ...draft }) {
    const project = yield* rule(() => findProject(store.read, projectId));
    return viewSpec(yield* transact(store, (tx) => addSpec(tx, project, draft, clock.now())));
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

  getSpec: ({ projectId, specId }) => rule(() => findSpec(store.read, projectId, specId)).pipe(Effect.map(viewSpec)),

  updateSpec: Effect.fnUntraced(function* ({ projectId, specId, ...edit }, { agent }) {
    const project = yield* rule(() => findProject(store.read, projectId));
    const spec = yield* transact(store, (tx) => {
      const stored = findSpec(tx, projectId, specId);
      if (isRefusal(stored)) return stored;
      if (agent && edit.status === "done")
        return refuse("person_required", "Whether a spec is done is a person's decision. Ask the user to make it.");
      const edited = editSpec(tx, project, stored, edit, clock.now());
      if (agent && !isRefusal(edited)) offerUndo(tx, { clock, ids }, stored, edited, agent.name);
      return edited;
    });
    return viewSpec(spec);
  }),
});
