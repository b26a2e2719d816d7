import type { RunDetail } from "@railyard/core/api";

type Graph = RunDetail["graph"];

export interface Place {
  column: number;
  row: number;
}

/** The shortest way from the start to a successful end. */
function mainLine({ steps, edges }: Graph) {
  const start = steps.find(({ kind }) => kind === "start")?.id ?? "";
  const ways = new Map([[start, [start]]]);
  for (const [id, way] of ways) {
    if (steps.some((step) => step.id === id && step.ends === "success")) return way;
    for (const { from, to } of edges) if (from === id && !ways.has(to)) ways.set(to, [...way, to]);
  }
  return [start];
}

/**
 * Lays a loop out as a railway: its main line in the first row, and every other step on a siding, in the first free
 * place below a step that leads to it. Ends that are failures are left out.
 */
export function placeSteps(graph: Graph) {
  const line = mainLine(graph);
  const places = new Map<string, Place>(line.map((id, column) => [id, { column, row: 0 }]));
  const isFree = (column: number, row: number) =>
    ![...places.values()].some((place) => place.column === column && place.row === row);
  const shown = new Set(graph.steps.filter(({ ends }) => ends !== "failure").map(({ id }) => id));

  function put(id: string, near: Place) {
    const columns = near.row === 0 ? [near.column, near.column + 1] : [near.column - 1, near.column + 1, near.column];
    for (let row = 1; !places.has(id); row++) {
      const column = columns.find((one) => one >= 0 && isFree(one, row));
      if (column !== undefined) places.set(id, { column, row });
    }
  }
  for (const [id, place] of places)
    for (const { from, to } of graph.edges) if (from === id && shown.has(to)) put(to, place);
  for (const id of shown) put(id, { column: line.length - 1, row: 0 });
  return places;
}
