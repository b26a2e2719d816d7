import fc from "fast-check";
import { expect, it } from "vitest";
import { merge, owed, pastAfter, pick } from "./merge.ts";
import { nextStep } from "./route.ts";
import { issueStatuses } from "./issue.ts";

const side = fc.record({
  title: fc.constantFrom("a", "b", "c"),
  body: fc.constantFrom("a", "b", "c"),
  labels: fc.subarray(["x", "y", "z"]),
  priority: fc.constantFrom("low", "high"),
  status: fc.constantFrom(...issueStatuses),
});

it("overwrites no edit of a spec, drops no text of an issue, and has nothing to do a second time", () => {
  fc.assert(
    fc.property(side, side, side, fc.boolean(), fc.boolean(), (base, spec, issue, holdsText, holdsStatus) => {
      const past = { ours: base, theirs: base, sent: {} };
      const merging = (from, own) =>
        merge(from, own, issue, { isSameBody: own.body === issue.body, holdsText, holdsStatus });
      const merged = merging(past, spec);
      const after = { ...spec, ...pick(issue, merged.taken), labels: merged.labels };
      const next = pastAfter(past, merged, after, issue);
      const due = owed(next, after);
      for (const field of ["title", "body"]) {
        const [isOurs, isTheirs] = [spec[field] !== base[field], issue[field] !== base[field]];
        expect(isOurs || holdsText ? [spec[field]] : [spec[field], issue[field]]).toContain(after[field]);
        expect(merged.offered.includes(field)).toBe(isTheirs && issue[field] !== after[field]);
        expect(due.fields.includes(field)).toBe(spec[field] !== base[field] && spec[field] !== issue[field]);
      }
      expect(holdsStatus ? [spec.status] : [spec.status, issue.status]).toContain(after.status);
      for (const label of ["x", "y", "z"]) {
        const [was, ours, theirs] = [base, spec, issue].map(({ labels }) => labels.includes(label));
        expect([after.labels.includes(label), due.labels.includes(label)]).toEqual([
          ours === was ? theirs : ours,
          ours !== was,
        ]);
      }
      expect(merging(next, after)).toMatchObject({ taken: [], offered: [], labels: after.labels });
    }),
    { seed: 11, numRuns: 200 },
  );
});

it("walks a workflow by its usual statuses, and never through a closed one", () => {
  const names = { todo: "To Do", in_progress: "Doing", on_review: "Review", done: "Done" };
  const steps = Object.entries({ Done: "done", Blocked: "in_progress", Doing: "in_progress", "To Do": "todo" }).map(
    ([statusName, status]) => ({ id: statusName, statusName, status }),
  );
  expect(nextStep("todo", "on_review", names, steps, ["To Do"])?.id).toBe("Doing");
  expect(nextStep("in_progress", "on_review", names, steps, ["Doing", "Blocked"])).toBeUndefined();
  expect(nextStep("done", "on_review", names, steps.slice(3), ["Done"])?.id).toBe("To Do");
});
