import fc from "fast-check";
import { expect, it } from "vitest";
import { buildOrder } from "./split.ts";

it("orders exactly the children that no circle holds up, each after those that it needs", () => {
  const needs = fc.array(fc.integer({ min: 0, max: 8 }), { maxLength: 2 });
  fc.assert(
    fc.property(fc.array(fc.record({ needs }), { maxLength: 8 }), (children) => {
      const canStart = (place, seen = []) =>
        !seen.includes(place) && children[place - 1]?.needs.every((next) => canStart(next, [...seen, place]));
      const order = buildOrder(children);
      const places = children.map((_, index) => index + 1);
      expect(order.toSorted((a, b) => a - b)).toEqual(places.filter((place) => canStart(place)));
      for (const [at, place] of order.entries())
        expect(order.slice(0, at)).toEqual(expect.arrayContaining(children[place - 1].needs));
    }),
    { seed: 9, numRuns: 300 },
  );
});
