import fc from "fast-check";
import { expect, it } from "vitest";
import { neededVariables } from "./needed-variables.ts";

it("finds exactly the variables without which the checks fail", async () => {
  const candidates = ["A", "B", "C", "D", "E", "F", "G"];
  await fc.assert(
    fc.asyncProperty(fc.subarray(candidates, { minLength: 1 }), async (needed) => {
      expect(await neededVariables(candidates, async (names) => needed.every((name) => names.includes(name)))).toEqual(
        needed,
      );
    }),
    { seed: 1 },
  );
});
