import type { GraphNode } from "@railyard/core/api";

/** Those whose title holds the text, or that `#12` names, with what they need and what needs them. */
export function around<Spec extends Pick<GraphNode, "id" | "title" | "needs">>(specs: readonly Spec[], text: string) {
  const wanted = text.trim().toLowerCase();
  if (!wanted) return specs;
  const found = specs.filter(({ id, title }) =>
    /^#\d+$/.test(wanted) ? wanted === `#${id}` : wanted === `${id}` || title.toLowerCase().includes(wanted),
  );
  const ids = new Set(found.map(({ id }) => id));
  const needed = new Set(found.flatMap(({ needs }) => needs));
  return specs.filter(({ id, needs }) => ids.has(id) || needed.has(id) || needs.some((other) => ids.has(other)));
}

/** The held specs that rest on this one, however far down. `specs` are in the order of their prerequisites. */
export function heldBy(specs: readonly Pick<GraphNode, "id" | "needs" | "standing">[], cause: number) {
  const held = new Set([cause]);
  for (const { id, needs, standing } of specs)
    if (standing === "blocked" && needs.some((other) => held.has(other))) held.add(id);
  return [...held].slice(1);
}
