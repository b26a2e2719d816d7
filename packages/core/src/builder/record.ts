import { isRefusal, type RailyardError, refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import type { Project } from "../projects/project.ts";
import { addSpec } from "../specs/backlog.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import type { Blueprint } from "./blueprint.ts";
import { labelOf } from "./design.ts";
import { textOf } from "./gate.ts";

export const findBlueprint = (reader: Reader, id: string) =>
  reader.blueprints.get(id) ??
  refuse("blueprint_not_found", `There is no blueprint ${id}. \`railyard blueprint list\` lists them.`);

export const announce = (tx: Transaction, blueprint: Blueprint, now: string) =>
  tx.events.append(event("blueprint.updated", now, blueprint, { blueprintId: blueprint.id }));

export function saveBlueprint(tx: Transaction, changed: Blueprint, now: string) {
  const blueprint = { ...changed, updatedAt: now };
  tx.blueprints.put(blueprint);
  announce(tx, blueprint, now);
  return blueprint;
}

export type Change = (blueprint: Blueprint, tx: Transaction) => Partial<Blueprint> | RailyardError;

export function changeBlueprint(tx: Transaction, id: string, change: Change, now: string) {
  const blueprint = findBlueprint(tx, id);
  if (isRefusal(blueprint)) return blueprint;
  const fields = change(blueprint, tx);
  return isRefusal(fields) ? fields : saveBlueprint(tx, { ...blueprint, ...fields }, now);
}

export const refuseWorking = ({ id, working }: Blueprint) =>
  working
    ? refuse("operation_in_progress", `A model is at work on it. Wait, or run \`railyard blueprint stop ${id}\`.`)
    : undefined;

/** Puts the drafted milestone into the backlog. A first milestone's specs all rest on its scaffold. */
export function addDrafted(tx: Transaction, project: Project, { drafting, planned }: Blueprint, now: string) {
  const ids: number[] = [];
  for (const [index, entry] of drafting?.outline.entries() ?? []) {
    const body = drafting?.bodies[index];
    if (!body) throw new Error("A milestone is added only when all its specs are written");
    const needs = planned === 0 && entry.needs.length === 0 ? [1] : entry.needs;
    const draft = {
      ...textOf(entry, body),
      priority: entry.priority,
      labels: [labelOf(planned + 1), ...new Set(entry.labels)],
      prerequisites: needs.flatMap((place) => ids[place - 1] ?? []),
    };
    const spec = addSpec(tx, project, draft, now);
    if (isRefusal(spec)) return spec;
    ids.push(spec.id);
  }
  return { planned: planned + 1, drafting: null };
}
