import type { Point } from "./edits.ts";
import { type Box, GRID } from "./layout.ts";

/** How far from a step a track may turn, in the order of preference. */
const TURNS = [16, 24, 32, 40];
const CLEARANCE = 16;
const RADIUS = 8;

type Segment = readonly [Point, Point];

const boundsOf = ([a, b]: Segment): Box => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
});

const touch = (a: Box, b: Box, slack: number) =>
  a.x < b.x + b.width + slack &&
  b.x < a.x + a.width + slack &&
  a.y < b.y + b.height + slack &&
  b.y < a.y + a.height + slack;

const segmentsOf = (points: readonly Point[]) =>
  points.slice(1).map((point, index): Segment => [points[index] ?? point, point]);

/**
 * The corners of a track for each link, from an outlet to the top of a step. Where it can, a track passes through no step,
 * and runs along another only if both lead to the same step.
 */
export function layTracks(boxes: readonly Box[], links: readonly { from: Point; into: Box }[]): Point[][] {
  const laid: { bounds: Box; into: Box }[] = [];
  const lanes = boxes
    .flatMap(({ x, width }) => [0, 1, 2].flatMap((n) => [x - CLEARANCE - n * GRID, x + width + CLEARANCE + n * GRID]))
    .filter((x) => x > 0);

  return links.map(({ from, into }) => {
    const to = { x: into.x + into.width / 2, y: into.y };
    const isClear = (...points: Point[]) =>
      segmentsOf(points)
        .map(boundsOf)
        .every(
          (bounds) =>
            !boxes.some((box) => touch(bounds, box, 0)) &&
            !laid.some(
              (other) =>
                other.into !== into &&
                (other.bounds.width === 0) === (bounds.width === 0) &&
                touch(bounds, other.bounds, 3),
            ),
        );
    const [outs, ins] = [TURNS.map((turn) => from.y + turn), TURNS.map((turn) => to.y - turn)];
    const across = (y: number) => [from, { x: from.x, y }, { x: to.x, y }, to];
    const direct = [...ins.slice(1), ...outs, (from.y + to.y) / 2]
      .filter((y) => y > from.y + GRID / 2 && y < to.y - GRID / 2)
      .map(across)
      .find((points) => isClear(...points));

    function around(x: number) {
      if (
        boxes.some((box) =>
          touch(
            boundsOf([
              { x, y: from.y },
              { x, y: to.y },
            ]),
            box,
            CLEARANCE - 4,
          ),
        )
      )
        return undefined;
      const out = outs.find((y) => isClear({ x: from.x, y }, { x, y }));
      const back = ins.find((y) => isClear({ x, y }, { x: to.x, y }));
      return out === undefined || back === undefined || !isClear({ x, y: out }, { x, y: back })
        ? undefined
        : [from, { x: from.x, y: out }, { x, y: out }, { x, y: back }, { x: to.x, y: back }, to];
    }
    function detour() {
      const lengthVia = (x: number) => Math.abs(x - from.x) + Math.abs(x - to.x);
      for (const x of [...new Set(lanes)].toSorted((a, b) => lengthVia(a) - lengthVia(b)).slice(0, 40)) {
        const points = around(x);
        if (points) return points;
      }
      return undefined;
    }
    const points = direct ?? detour() ?? across((from.y + to.y) / 2);
    laid.push(...segmentsOf(points).map((segment) => ({ bounds: boundsOf(segment), into })));
    return points;
  });
}

/** As an SVG path, with round corners. */
export function pathThrough(points: readonly Point[]) {
  const towards = (corner: Point, other: Point) => {
    const length = Math.hypot(other.x - corner.x, other.y - corner.y);
    const share = length === 0 ? 0 : Math.min(RADIUS / length, 0.5);
    return `${corner.x + (other.x - corner.x) * share} ${corner.y + (other.y - corner.y) * share}`;
  };
  return points
    .map((point, index) => {
      const [before, after] = [points[index - 1], points[index + 1]];
      const place = `${point.x} ${point.y}`;
      if (!before) return `M${place}`;
      return after ? `L${towards(point, before)}Q${place} ${towards(point, after)}` : `L${place}`;
    })
    .join("");
}

/** The middle of its longest stretch. */
export function middleOf(points: readonly Point[]): Point {
  const [longest] = segmentsOf(points)
    .map(boundsOf)
    .toSorted((a, b) => b.width + b.height - a.width - a.height);
  return longest ? { x: longest.x + longest.width / 2, y: longest.y + longest.height / 2 } : { x: 0, y: 0 };
}
