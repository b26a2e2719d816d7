import fc from "fast-check";
import { expect, it } from "vitest";
import { placeSteps } from "./graph-layout.ts";

it("gives every step of any graph a place of its own, with the start first", () => {
  const id = fc.integer({ min: 0, max: 11 }).map(String);
  const steps = Array.from({ length: 12 }, (_, index) => ({
    id: `${index}`,
    kind: index === 0 ? "start" : "agent",
    ends: index === 11 ? "success" : null,
  }));
  fc.assert(
    fc.property(fc.array(fc.record({ from: id, on: fc.constant("done"), to: id }), { maxLength: 30 }), (edges) => {
      const places = placeSteps({ steps, edges });
      expect(places.get("0")).toEqual({ column: 0, row: 0 });
      expect(new Set([...places.values()].map(({ column, row }) => `${column} ${row}`)).size).toBe(12);
    }),
    { seed: 6 },
  );
});
