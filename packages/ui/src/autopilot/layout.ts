export interface Linked {
  id: number;
  needs: readonly number[];
}

export const CARD = { width: 164, height: 84 };
const GAP = { x: 24, y: 40 };
/** Where, from the middle of the gap between two columns, edges may pass. */
const LANES = [0, -6, 6];
/** Past these, a drawing is of no use to read. */
const MAX_DRAWN = { specs: 80, edges: 160 };

interface Point {
  x: number;
  y: number;
}

export interface Drawing {
  width: number;
  height: number;
  places: Map<number, Point>;
  edges: { from: number; to: number; path: string }[];
}

/** Those that are connected, each group in the order given. Needs that are not among the specs are dropped. */
export function groupsOf(specs: readonly Linked[]): Linked[][] {
  const near = new Map(specs.map(({ id }) => [id, [] as number[]]));
  const known = specs.map(({ id, needs }) => ({ id, needs: needs.filter((other) => near.has(other)) }));
  for (const { id, needs } of known)
    for (const other of needs) {
      near.get(id)?.push(other);
      near.get(other)?.push(id);
    }
  const groupOf = new Map<number, Linked[]>();
  for (const spec of known) {
    if (!groupOf.has(spec.id)) {
      const group: Linked[] = [];
      const reached = new Set([spec.id]);
      for (const id of reached) {
        groupOf.set(id, group);
        for (const other of near.get(id) ?? []) reached.add(other);
      }
    }
    groupOf.get(spec.id)?.push(spec);
  }
  return [...new Set(groupOf.values())];
}

/** Leaves out an edge that a longer way implies. */
function directEdges(specs: readonly Linked[]) {
  const below = new Map<number, Set<number>>();
  return specs.flatMap(({ id, needs }) => {
    const implied = new Set(needs.flatMap((other) => [...(below.get(other) ?? [])]));
    below.set(id, new Set([...implied, ...needs]));
    return needs.filter((other) => !implied.has(other)).map((from) => ({ from, to: id }));
  });
}

/** It leaves and meets each point upright. */
const curveThrough = (points: readonly Point[]) =>
  points
    .map(({ x, y }, index) => {
      const last = points[index - 1];
      return last ? `C${last.x} ${(last.y + y) / 2} ${x} ${(last.y + y) / 2} ${x} ${y}` : `M${x} ${y}`;
    })
    .join("");

export const columnsIn = (width: number) => Math.max(2, Math.floor(width / (CARD.width + GAP.x)));

/** Distinct columns in the same order, each near the one that it wants. */
function spread(wanted: readonly number[], columns: number) {
  return wanted.map((_, at) => {
    const pushedRight = Math.max(...wanted.slice(0, at + 1).map((column, other) => column + at - other));
    const pushedLeft = Math.min(...wanted.slice(at).map((column, further) => column - further));
    return Math.min(Math.max(Math.floor((pushedRight + pushedLeft) / 2), at), columns - wanted.length + at);
  });
}

/** Each in the first row below its prerequisites that has room, and as straight below them as that allows. */
function cellsOf(specs: readonly Linked[], columns: number) {
  const rows: Linked[][] = [];
  const rowOf = new Map<number, number>();
  for (const spec of specs) {
    let row = Math.max(-1, ...spec.needs.map((other) => rowOf.get(other) ?? -1)) + 1;
    while (rows[row]?.length === columns) row++;
    (rows[row] ??= []).push(spec);
    rowOf.set(spec.id, row);
  }
  const cells = new Map<number, { row: number; column: number }>();
  for (const [row, members] of rows.entries()) {
    const wishes = members
      .map(({ id, needs }) => {
        const above = needs.flatMap((other) => cells.get(other)?.column ?? []);
        return { id, column: above.length > 0 ? above.reduce((a, b) => a + b) / above.length : (columns - 1) / 2 };
      })
      .toSorted((a, b) => a.column - b.column);
    const given = spread(
      wishes.map(({ column }) => Math.round(column)),
      columns,
    );
    for (const [at, { id }] of wishes.entries()) cells.set(id, { row, column: given[at] ?? 0 });
  }
  return cells;
}

/** A group from the top down in at most so many columns, so that it never scrolls sideways. Null if it is too large. */
export function draw(specs: readonly Linked[], columns: number): Drawing | null {
  if (specs.length > MAX_DRAWN.specs) return null;
  const edges = directEdges(specs);
  if (edges.length > MAX_DRAWN.edges) return null;
  const cells = cellsOf(specs, columns);
  const first = Math.min(...[...cells.values()].map(({ column }) => column));
  const places = new Map(
    [...cells].map(([id, { row, column }]) => [
      id,
      { x: (column - first) * (CARD.width + GAP.x), y: row * (CARD.height + GAP.y) },
    ]),
  );
  const passing: { from: number; x: number; top: number; bottom: number }[] = [];

  /** Past the rows between, it keeps to the gap beside its target, in a lane that no other spec's edge has if one is free. */
  function pass(from: number, start: Point, end: Point) {
    const [top, bottom] = [start.y + CARD.height + GAP.y, end.y - GAP.y];
    if (top > bottom) return [];
    const gap = start.x < end.x ? end.x - GAP.x / 2 : end.x + CARD.width + GAP.x / 2;
    const others = passing.filter((one) => one.from !== from && one.top <= bottom && one.bottom >= top);
    const x = gap + (LANES.find((lane) => others.every((one) => one.x !== gap + lane)) ?? 0);
    passing.push({ from, x, top, bottom });
    return [top, bottom].map((y) => ({ x, y }));
  }

  const drawn = edges.map(({ from, to }) => {
    const [start, end] = [places.get(from) ?? { x: 0, y: 0 }, places.get(to) ?? { x: 0, y: 0 }];
    const departure = { x: start.x + CARD.width / 2, y: start.y + CARD.height };
    const arrival = [-8, -1].map((by) => ({ x: end.x + CARD.width / 2, y: end.y + by }));
    return { from, to, path: curveThrough([departure, ...pass(from, start, end), ...arrival]) };
  });
  const corners = [...places.values()];
  return {
    width: Math.max(...corners.map(({ x }) => x + CARD.width), ...passing.map(({ x }) => x + 2)),
    height: Math.max(...corners.map(({ y }) => y + CARD.height)),
    places,
    edges: drawn,
  };
}
