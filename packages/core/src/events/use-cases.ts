import * as Effect from "effect/Effect";
import { type Handlers, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import { changes } from "./changes.ts";
import type { eventOperations } from "./operations.ts";

export const eventUseCases = ({ store }: Pick<Ports, "store">): Handlers<typeof eventOperations> => ({
  events: Effect.fnUntraced(function* ({ projectId, after }) {
    if (projectId !== undefined) yield* rule(() => findProject(store.read, projectId));
    let cursor = after ?? store.read.events.lastId();
    return async function* (signal) {
      for await (const _ of changes((notify) => store.onEvents(notify), signal)) {
        while (!signal.aborted) {
          const page = store.read.events.after(cursor, { projectId, limit: 200 });
          const last = page.at(-1);
          if (!last) break;
          cursor = last.id;
          yield* page;
        }
      }
    };
  }),
});
