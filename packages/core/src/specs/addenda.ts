import type { Transaction } from "../storage/store.ts";
import type { Addendum } from "./addendum.ts";
import type { Spec } from "./spec.ts";

type SpecKey = Pick<Spec, "projectId" | "id">;

/** Gives a run the spec's open addenda. */
export function claimAddenda(tx: Transaction, spec: SpecKey, runId: string, only?: readonly Addendum[]) {
  const wanted = (addendum: Addendum) =>
    !only || only.some(({ id, specId }) => id === addendum.id && specId === spec.id);
  const claimed = tx.addenda
    .of(spec.projectId, spec.id)
    .filter((addendum) => addendum.status === "open" && wanted(addendum))
    .map((addendum): Addendum => ({ ...addendum, status: "in_flight", runId }));
  for (const addendum of claimed) tx.addenda.put(addendum);
  return claimed;
}

export function applyAddenda(tx: Transaction, spec: SpecKey, runId: string) {
  for (const addendum of tx.addenda.of(spec.projectId, spec.id))
    if (addendum.runId === runId) tx.addenda.put({ ...addendum, status: "applied" });
}

export function reopenAddenda(tx: Transaction, spec: SpecKey, runIds: readonly string[]) {
  for (const addendum of tx.addenda.of(spec.projectId, spec.id))
    if (runIds.includes(addendum.runId ?? "")) tx.addenda.put({ ...addendum, status: "open", runId: null });
}
