import { refuse } from "../errors.ts";
import type { Reader } from "../storage/store.ts";
import { specNumbers, type Spec, type SpecSummary } from "./spec.ts";

type Find = (id: number) => Pick<Spec, "prerequisites"> | undefined;

/** The shortest way in which these prerequisites lead back to the spec, in words. */
export function circleThrough(find: Find, specId: number, wanted: readonly number[]) {
  // A map visits what is added to it meanwhile, so this is a search by breadth.
  const neededBy = new Map(wanted.map((id) => [id, specId]));
  for (const id of neededBy.keys()) {
    if (id !== specId) {
      for (const next of find(id)?.prerequisites ?? []) if (!neededBy.has(next)) neededBy.set(next, id);
      continue;
    }
    const cycle = [specId];
    do cycle.push(neededBy.get(cycle.at(-1) ?? specId) ?? specId);
    while (cycle.at(-1) !== specId);
    return cycle
      .toReversed()
      .map((one) => `#${one}`)
      .join(" needs ");
  }
  return undefined;
}

/** Each must exist, and none may lead back to the spec. */
export function refusePrerequisites(find: Find, specId: number, wanted: readonly number[]) {
  const missing = wanted.find((id) => id !== specId && !find(id));
  if (missing !== undefined) return refuse("invalid_spec", `There is no spec ${missing} to wait for. Add it first.`);
  const circle = circleThrough(find, specId, wanted);
  return circle === undefined
    ? undefined
    : refuse("invalid_spec", `That would be a circle: ${circle}. Remove one of these prerequisites.`);
}

const openPrerequisites = (reader: Reader, projectId: string, prerequisites: readonly number[]) =>
  prerequisites.filter((id) => reader.specs.get(projectId, id)?.status !== "done");

export const summarize = (
  reader: Reader,
  projectId: string,
  { id, title, status, priority, labels, prerequisites, childIds, ownerRunId }: Omit<SpecSummary, "waitsFor">,
): SpecSummary => ({
  id,
  title,
  status,
  priority,
  labels,
  prerequisites,
  childIds,
  ownerRunId,
  waitsFor: openPrerequisites(reader, projectId, prerequisites),
});

/** Those that run before it in the same delivery are in the code that it starts from. */
export function prerequisiteWarnings(reader: Reader, spec: Spec, before: readonly number[]) {
  const open = openPrerequisites(reader, spec.projectId, spec.prerequisites).filter((id) => !before.includes(id));
  const names = specNumbers(open);
  return open.length === 0
    ? []
    : [{ code: "prerequisite_open", message: `#${spec.id} needs ${names}, which was not done when the run started.` }];
}
