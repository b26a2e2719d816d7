import fc from "fast-check";
import { expect, it } from "vitest";
import { refusePrerequisites } from "./prerequisites.ts";

it("names the circle, and a spec that does not exist", () => {
  const specs = { 1: { prerequisites: [] }, 2: { prerequisites: [1] }, 3: { prerequisites: [2] } };
  const refusal = (id, wanted) => refusePrerequisites((one) => specs[one], id, wanted)?.message;
  expect(refusal(1, [3])).toContain("#1 needs #3 needs #2 needs #1");
  expect(refusal(1, [1])).toContain("#1 needs #1");
  expect(refusal(1, [9])).toContain("no spec 9");
  expect(refusal(3, [1, 2])).toBeUndefined();
});

it("refuses exactly the edits that would close a circle", () => {
  const id = fc.integer({ min: 0, max: 5 });
  fc.assert(
    fc.property(fc.array(fc.tuple(id, fc.array(id, { maxLength: 3 })), { maxLength: 20 }), (edits) => {
      const specs = Array.from({ length: 6 }, () => ({ prerequisites: [] }));
      const reaches = (from, to) => from === to || specs[from].prerequisites.some((next) => reaches(next, to));
      for (const [specId, wanted] of edits) {
        const refusal = refusePrerequisites((one) => specs[one], specId, wanted);
        expect(refusal !== undefined).toBe(wanted.some((one) => reaches(one, specId)));
        if (!refusal) specs[specId].prerequisites = wanted;
      }
    }),
    { seed: 6 },
  );
});
