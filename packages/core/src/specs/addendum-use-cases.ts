import * as Effect from "effect/Effect";
import { isRefusal, refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { type Handlers, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { Transaction } from "../storage/store.ts";
import { type Addendum, MAX_ADDENDA } from "./addendum.ts";
import type { addendumOperations } from "./addendum-operations.ts";
import { findSpec } from "./backlog.ts";
import { refuseParent } from "./status.ts";

export const addendumUseCases = ({
  store,
  clock,
}: Pick<Ports, "store" | "clock">): Handlers<typeof addendumOperations> => {
  function save(tx: Transaction, addendum: Addendum) {
    tx.addenda.put(addendum);
    tx.events.append(
      event(
        "spec.updated",
        clock.now(),
        { projectId: addendum.projectId },
        { specId: addendum.specId, addendumId: addendum.id },
      ),
    );
    return addendum;
  }

  return {
    listAddenda: ({ projectId, specId }) =>
      rule(() => findSpec(store.read, projectId, specId)).pipe(
        Effect.map(() => ({ addenda: store.read.addenda.of(projectId, specId) })),
      ),

    addAddendum: (fields) =>
      transact(store, (tx) => {
        const spec = findSpec(tx, fields.projectId, fields.specId);
        if (isRefusal(spec)) return spec;
        const id = tx.addenda.of(spec.projectId, spec.id).length + 1;
        if (id > MAX_ADDENDA)
          return refuse("invalid_spec", `A spec takes ${MAX_ADDENDA} addenda. Edit the spec itself.`);
        return refuseParent(spec) ?? save(tx, { ...fields, id, status: "open", runId: null });
      }),

    updateAddendum: ({ projectId, specId, addendumId, ...edit }) =>
      transact(store, (tx) => {
        const addendum = tx.addenda.of(projectId, specId).find(({ id }) => id === addendumId);
        if (!addendum)
          return refuse("addendum_not_found", `Spec ${specId} has no addendum ${addendumId}. List its addenda.`);
        if (addendum.status === "in_flight")
          return refuse("addendum_in_flight", `${addendum.runId} is working on that addendum. Add another instead.`);
        if (addendum.status === "applied")
          return refuse("addendum_applied", "That addendum has been applied. Add another instead.");
        const { kind = addendum.kind, title = addendum.title, body = addendum.body, status = addendum.status } = edit;
        return save(tx, { ...addendum, kind, title, body, status });
      }),
  };
};
