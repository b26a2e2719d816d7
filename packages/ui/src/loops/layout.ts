import { Graph, layout } from "@dagrejs/dagre";
import type { Definition } from "@railyard/core/api";
import type { Edge, Point } from "./edits.ts";

interface Size {
  width: number;
  height: number;
}
export type Box = Point & Size;

export const GRID = 8;
/** Room for the edges that run around the outermost steps. */
export const MARGIN = 48;
const GAP = 56;
const HEAD = 44;
const PORTS = 24;
const MIN_WIDTH = 176;
/** A narrower drawing is centred in this. */
const USUAL_WIDTH = 660;

export const snap = (length: number) => Math.round(length / GRID) * GRID;

/** A step's outcomes share its lower edge equally. */
export function sizeOf(outcomes: readonly string[]): Size {
  const longest = Math.min(14, Math.max(0, ...outcomes.map(({ length }) => length)));
  const width = Math.ceil((outcomes.length * (longest * 6 + 12)) / (2 * GRID)) * 2 * GRID;
  return { width: Math.max(MIN_WIDTH, width), height: HEAD + (outcomes.length > 0 ? PORTS : 0) };
}

export const outletOf = (box: Box, index: number, outlets: number): Point => ({
  x: box.x + (box.width * (index + 0.5)) / outlets,
  y: box.y + box.height,
});

/** Whether a wire would end on the step. One that has not left its own step's outlets is a slip of the hand. */
export function receives(box: Box, [from, { x, y }]: readonly [Point, Point]) {
  const isOwn = from.y === box.y + box.height && from.x > box.x && from.x < box.x + box.width;
  return x >= box.x && x <= box.x + box.width && y >= box.y - GRID && y <= box.y + (isOwn ? HEAD : box.height);
}

export const extentOf = (boxes: readonly Box[]): Size => ({
  width: Math.max(0, ...boxes.map(({ x, width }) => x + width)) + MARGIN,
  height: Math.max(0, ...boxes.map(({ y, height }) => y + height)) + MARGIN,
});

/** For each step, its outcomes from left to right. */
type Outlets = readonly (readonly string[])[];
type Drawing = Pick<Definition, "steps" | "edges">;

/** From the top down, whatever places the steps have. */
export function arrange({ steps, edges }: Drawing, outlets: Outlets): Box[] {
  const sizes = outlets.map(sizeOf);
  const graph = new Graph().setGraph({ nodesep: GAP, ranksep: GAP, edgesep: GRID });
  const nodes = sizes.map(({ width }) => ({ width, height: HEAD + PORTS, x: 0, y: 0 }));
  const indexOf = (id: string) => steps.findIndex((step) => step.id === id);
  const start = steps.findIndex(({ kind }) => kind === "start");
  nodes.forEach((node, index) => graph.setNode(`${index}`, node));

  // Only the first way into each step and the ways that lead further on decide its rank: the others go back.
  const depths = new Map([[start, 0]]);
  const placeOf = ({ from, on }: Edge) => outlets[indexOf(from)]?.indexOf(on) ?? 0;
  // Where nothing else decides, dagre puts the target of a step's last edge leftmost.
  const pairs = edges
    .toSorted((a, b) => placeOf(b) - placeOf(a))
    .map(({ from, to }) => [indexOf(from), indexOf(to)] as const);
  for (const [from, depth] of depths)
    for (const [, to] of pairs.filter(([one]) => one === from)) if (!depths.has(to)) depths.set(to, depth + 1);
  for (const [from, to] of pairs) {
    const goesBack = (depths.get(to) ?? Infinity) < (depths.get(from) ?? 0) && steps[to]?.kind !== "end";
    if (from >= 0 && to >= 0 && from !== to && !goesBack) graph.setEdge(`${from}`, `${to}`, {});
  }
  // An end that nothing leads to leaves room for the steps that are to come.
  for (const [index, { kind }] of steps.entries())
    if (kind === "end" && start >= 0 && !pairs.some(([, to]) => to === index))
      graph.setEdge(`${start}`, `${index}`, { minlen: 4 });
  if (nodes.length > 0) layout(graph);

  const left = Math.min(...nodes.map(({ x, width }) => x - width / 2));
  const right = Math.max(...nodes.map(({ x, width }) => x + width / 2));
  const shift = Math.max(MARGIN, (USUAL_WIDTH - right + left) / 2) - left;
  return nodes.map(({ x, y, width, height }, index) => ({
    x: snap(x + shift) - width / 2,
    y: snap(y - height / 2 + MARGIN / 2),
    width,
    height: sizes[index]?.height ?? height,
  }));
}

/** The place itself, or the first to its right that is clear of the boxes. */
function freePlace(boxes: readonly Box[], wanted: Box): Box {
  const near = GAP / 2;
  const blocker = boxes.find(
    ({ x, y, width, height }) =>
      wanted.x < x + width + near &&
      x < wanted.x + wanted.width + near &&
      wanted.y < y + height + near &&
      y < wanted.y + wanted.height + near,
  );
  return blocker ? freePlace(boxes, { ...wanted, x: blocker.x + blocker.width + GAP }) : wanted;
}

export const placeBelow = (boxes: readonly Box[], above: Box | undefined) =>
  freePlace(boxes, { ...sizeOf([""]), x: above?.x ?? MARGIN, y: snap(above ? above.y + above.height + GAP : MARGIN) });

/** Each step where its author put it, and the others where there is room. Nothing lies off the canvas. */
export function boxesOf(drawing: Drawing, outlets: Outlets): Box[] {
  const sizes = outlets.map(sizeOf);
  const places = drawing.steps.flatMap(({ at }) => at ?? []);
  const arranged = places.length < sizes.length ? arrange(drawing, outlets) : [];
  const shiftOf = (lengths: number[]) => (Math.min(...lengths) < 0 ? MARGIN - Math.min(...lengths) : 0);
  const [right, down] = [shiftOf(places.map(({ x }) => x)), shiftOf(places.map(({ y }) => y))];
  const boxes = sizes.map((size, index) => {
    const at = drawing.steps[index]?.at;
    return at && { ...size, x: at.x + right, y: at.y + down };
  });
  for (const [index, box] of arranged.entries())
    boxes[index] ??= freePlace(
      boxes.flatMap((other) => other ?? []),
      box,
    );
  return boxes.flatMap((box) => box ?? []);
}
