import { expect, it } from "vitest";
import { boxesOf, outletOf } from "./layout.ts";
import { layTracks } from "./tracks.ts";

const steps = ["start", "agent", "verify", "end"].map((kind) => ({ id: kind, kind, config: {} }));
const edges = [
  ["start", "agent"],
  ["agent", "verify"],
  ["verify", "agent"],
  ["verify", "end"],
  ["verify", "gone"],
].map(([from, to]) => ({ from, on: to, to }));
const outlets = steps.map(() => ["one"]);
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

it("lays a loop out from the top down, whatever leads back or nowhere", () => {
  const tops = boxesOf({ steps, edges }, outlets).map(({ y }) => y);
  expect(tops).toEqual([...new Set(tops)].toSorted((a, b) => a - b));
  expect(boxesOf({ steps: [], edges }, [])).toEqual([]);
});

it("keeps given places, finds room for the other steps, and brings all onto the canvas", () => {
  const { x, y } = boxesOf({ steps, edges }, outlets)[1];
  const boxes = boxesOf({ steps: steps.with(3, { ...steps[3], at: { x, y } }), edges }, outlets);
  expect(boxes[3]).toMatchObject({ x, y });
  expect(boxes.filter((box) => overlap(box, boxes[3]))).toHaveLength(1);
  const [off] = boxesOf({ steps: [{ ...steps[0], at: { x: -500, y: -9 } }], edges }, [outlets[0]]);
  expect(Math.min(off.x, off.y)).toBeGreaterThan(0);
});

it("leads a track around the steps in its way", () => {
  const boxes = boxesOf({ steps, edges }, outlets);
  const links = [
    [2, 1],
    [0, 3],
    [1, 1],
  ].map(([from, to]) => ({ from: outletOf(boxes[from], 0, 1), into: boxes[to] }));
  const stretches = layTracks(boxes, links).flatMap((points) =>
    points.slice(1).map(({ x, y }, index) => ({
      x: Math.min(x, points[index].x),
      y: Math.min(y, points[index].y),
      width: Math.abs(x - points[index].x),
      height: Math.abs(y - points[index].y),
    })),
  );
  expect(stretches.filter((stretch) => boxes.some((box) => overlap(stretch, box)))).toEqual([]);
});
