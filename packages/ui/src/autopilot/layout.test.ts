import fc from "fast-check";
import { expect, it } from "vitest";
import { CARD, columnsIn, draw, groupsOf } from "./layout.ts";

const backlogs = fc
  .array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 1, maxLength: 40, size: "max" })
  .map((picks) => picks.map((some, id) => ({ id, needs: id ? [...new Set(some.map((pick) => pick % id))] : [] })));

it("draws each spec in a place of its own, below what it needs and within the width", () => {
  fc.assert(
    fc.property(backlogs, fc.integer({ min: 400, max: 1600 }), (specs, width) => {
      const groups = groupsOf(specs);
      expect(groups.flat()).toHaveLength(specs.length);
      for (const group of groups) {
        const { places, ...drawing } = draw(group, columnsIn(width));
        expect(drawing.width).toBeLessThanOrEqual(width);
        expect(new Set([...places.values()].map(({ x, y }) => `${x} ${y}`)).size).toBe(group.length);
        const isBelow = ({ id, needs }) => needs.every((one) => places.get(one).y + CARD.height < places.get(id).y);
        expect(group.filter((spec) => !isBelow(spec))).toEqual([]);
      }
    }),
    { seed: 10, numRuns: 60 },
  );
});

it("leaves out an edge that a longer way implies", () => {
  const specs = [[], [0], [0, 1]].map((needs, id) => ({ id, needs }));
  expect(draw(specs, 4).edges.map(({ from, to }) => `${from}>${to}`)).toEqual(["0>1", "1>2"]);
});
