import { refuse } from "../errors.ts";
import { circleThrough } from "../specs/prerequisites.ts";
import { priorities, type Spec } from "../specs/spec.ts";

type Linked = Pick<Spec, "id" | "status" | "priority" | "prerequisites" | "childIds">;

export interface Node<Item> {
  spec: Item;
  needs: number[];
  inScope: boolean;
  /** Set if it is in a circle of prerequisites, or behind one. */
  circle: string | null;
}

const isClosed = ({ status }: Pick<Spec, "status">) => status === "done" || status === "cancelled";

/**
 * The specs and all that they still wait for, each after those that it needs, and otherwise the most urgent first. One that
 * was split stands for its children.
 */
export function inOrder<Item extends Linked>(find: (id: number) => Item | undefined, specIds: readonly number[]) {
  const leavesOf = (id: number): Item[] => {
    const spec = find(id);
    if (!spec || spec.childIds.length === 0) return spec ? [spec] : [];
    const leaves = spec.childIds.flatMap(leavesOf);
    const live = leaves.filter(({ status }) => status !== "cancelled");
    return live.length > 0 ? live : leaves;
  };
  const wanted = new Map(specIds.flatMap(leavesOf).map((spec) => [spec.id, spec]));
  const all = new Map(wanted);
  const nodes = new Map<number, Node<Item>>();
  // A map visits what is added to it meanwhile.
  for (const spec of all.values()) {
    const inScope = wanted.has(spec.id);
    const needed = isClosed(spec) && !inScope ? [] : spec.prerequisites.flatMap(leavesOf);
    for (const one of needed) all.set(one.id, one);
    nodes.set(spec.id, {
      spec,
      inScope,
      needs: [...new Set(needed.map(({ id }) => id))].toSorted((a, b) => a - b),
      circle: null,
    });
  }

  const rank = ({ spec }: Node<Item>) => priorities.indexOf(spec.priority);
  const left = [...nodes.values()].toSorted((a, b) => rank(a) - rank(b) || a.spec.id - b.spec.id);
  const placed = new Map<number, Node<Item>>();
  const isNext = ({ spec, needs }: Node<Item>) => isClosed(spec) || needs.every((id) => placed.has(id));
  const isFree = ({ needs }: Node<Item>) => needs.every((id) => placed.has(id));
  // Only where a circle leaves no other way does a spec that is done come before what it needed.
  const next = () => [left.findIndex(isFree), left.findIndex(isNext)].find((index) => index >= 0);
  for (let index; (index = next()) !== undefined;)
    for (const node of left.splice(index, 1)) placed.set(node.spec.id, node);

  const needsOf = (id: number) => ({ prerequisites: placed.has(id) ? [] : (nodes.get(id)?.needs ?? []) });
  const circle = left.reduce<string | undefined>(
    (found, { spec, needs }) => found ?? circleThrough(needsOf, spec.id, needs),
    undefined,
  );
  return [...placed.values(), ...left.map((node) => ({ ...node, circle: circle ?? null }))];
}

export function refuseCircle(nodes: readonly Node<unknown>[]) {
  const circle = nodes.find((node) => node.circle)?.circle;
  return circle ? refuse("dependency_cycle", describeCircle(circle)) : undefined;
}

export const describeCircle = (circle: string) =>
  `These specs wait for each other: ${circle}. Remove one of these prerequisites.`;
