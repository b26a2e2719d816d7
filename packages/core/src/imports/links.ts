import { circleThrough } from "../specs/prerequisites.ts";
import type { Spec } from "../specs/spec.ts";
import { statusOfParent } from "../specs/status.ts";
import { clip } from "../text/clip.ts";
import type { Entry, Remark } from "./entry.ts";

const MAX_PREREQUISITES = 100;

export interface Arrival {
  entry: Entry;
  spec: Spec;
}

/**
 * Gives the new specs their parents and prerequisites, leaving out each link that leads nowhere or closes a circle. No spec
 * that the project has can need a new one, so every circle lies among these.
 */
export function link(
  arrivals: readonly Arrival[],
  resolve: (entry: Entry, reference: string | number) => number | undefined,
  remark: Remark,
) {
  const specs = new Map(arrivals.map(({ spec }) => [spec.id, spec]));
  const needed = new Set<number>();
  const needsOf = (id: number) => {
    const spec = specs.get(id);
    return spec && { prerequisites: [...spec.prerequisites, ...spec.childIds] };
  };
  function circle(from: number, to: number) {
    const found = from === to || needed.has(from) ? circleThrough(needsOf, from, [to]) : undefined;
    needed.add(to);
    return found && clip(found, 200);
  }

  const place = ({ entry }: Arrival) => entry.record.order ?? Number.MAX_SAFE_INTEGER;
  for (const { entry, spec } of arrivals.toSorted((a, b) => place(a) - place(b))) {
    if (entry.record.parent === undefined) continue;
    const parent = specs.get(resolve(entry, entry.record.parent) ?? 0);
    if (!parent || circle(parent.id, spec.id)) {
      const why = parent ? "is a part of it in turn" : "is not among the new specs";
      remark(entry, `Its parent ${entry.record.parent} ${why}, so it stands alone.`);
      continue;
    }
    spec.parentId = parent.id;
    parent.childIds.push(spec.id);
  }

  for (const { entry, spec } of arrivals)
    for (const reference of new Set(entry.record.needs)) {
      const id = resolve(entry, reference);
      if (id !== undefined && spec.prerequisites.includes(id)) continue;
      const closed = id === undefined ? undefined : circle(spec.id, id);
      if (id === undefined) remark(entry, `Its prerequisite "${reference}" was not found, and is left out.`);
      else if (closed)
        remark(entry, `The prerequisite #${id} is left out, because it would close a circle: ${closed}.`);
      else if (spec.prerequisites.push(id) === MAX_PREREQUISITES) {
        remark(entry, `A spec takes ${MAX_PREREQUISITES} prerequisites. Any further ones are left out.`);
        break;
      }
    }

  // An array visits what is added to it meanwhile, so this puts each parent before its parts.
  const downwards = [...specs.values()].filter(({ parentId }) => parentId === null);
  const partsOf = ({ childIds }: Spec) => childIds.flatMap((id) => specs.get(id) ?? []);
  for (const spec of downwards) downwards.push(...partsOf(spec));
  for (const spec of downwards.toReversed()) if (spec.childIds.length > 0) spec.status = statusOfParent(partsOf(spec));
  for (const { entry, spec } of arrivals)
    if (spec.childIds.length > 0) remark(entry, "It has parts, so its status follows theirs and it is not run itself.");
}
