import { expect, it } from "vitest";
import { review } from "../../../../test/support/replies.ts";
import { judgeReview, reviewDefects, thresholdsInputSchema } from "./review.ts";

const aspects = (changed) => ({ aspects: { ...review().aspects, ...changed } });
const criterion = (status, material) => ({
  acceptance: [
    { criterionId: "AC1", status, evidence: "e", exception: material === undefined ? undefined : { material } },
  ],
});

it.each([
  [{ score: 70, ...aspects({ security: 75, test_coverage: 60 }) }, "approved"],
  [{ approved: false }, "rejected"],
  [{ issues: [{ problem: "Leaks" }] }, "rejected"],
  [{ score: 69 }, "rejected"],
  [aspects({ security: 74 }), "rejected"],
  [aspects({ type_correctness: 59 }), "rejected"],
  [aspects({ pattern_adherence: 59 }), "rejected"],
  [aspects({ test_coverage: 59 }), "rejected"],
  [aspects({ architectural_alignment: 59 }), "rejected"],
  [criterion("pending"), "rejected"],
  [criterion("blocked"), "rejected"],
  [criterion("exception", false), "approved"],
  [criterion("exception", true), "exception"],
])("judges %j as %s", (fields, outcome) => {
  expect(judgeReview(review(fields), {}).outcome).toBe(outcome);
});

it("lets no project lower a threshold", () => {
  expect(thresholdsInputSchema.safeParse({ security: 74 }).success).toBe(false);
});

it("wants each criterion once, no other, and a reason for an exception", () => {
  const entry = (criterionId, status = "met") => ({ criterionId, status });
  const acceptance = [entry("AC1"), entry("AC1"), entry("AC9"), entry("AC3", "exception")];
  const defects = reviewDefects({ acceptance }, [{ id: "AC1" }, { id: "AC2" }, { id: "AC3" }]);
  expect(defects.map((defect) => /AC\d/.exec(defect)[0])).toEqual(["AC1", "AC2", "AC9", "AC3"]);
});
