import fc from "fast-check";
import { expect, it } from "vitest";
import { agesOf, isExcused } from "./old-failures.ts";

const failing = (failures, fields = {}) => ({
  run: "test",
  exitCode: failures?.length === 0 ? 0 : 1,
  timedOut: false,
  output: failures?.join() ?? "",
  tests: failures && { failures, allNamed: true },
  ...fields,
});

it("calls a failure old, and lets an acceptance cover it, only if it has no test that the other lacks", () => {
  const names = fc.uniqueArray(fc.constantFrom("a", "b", "c", "d"));
  fc.assert(
    fc.property(names, names, (base, now) => {
      fc.pre(now.length > 0);
      const isOld = now.every((name) => base.includes(name));
      expect(agesOf([failing(now)], "t", [failing(base)])[0].age).toBe(isOld ? "old" : "new");
      const accepted = agesOf([failing(base)], "t", []).map(({ failure }) => failure);
      expect(isExcused([failing(now)], "t", accepted)).toBe(isOld);
    }),
    { seed: 7 },
  );
});

it.each([
  ["the same output but for times and places", failing(null, { output: "/w/run_abcdefgh_fresh: bad, 12 ms" }), "old"],
  ["other output", failing(null, { output: "worse" }), "unclear"],
  ["named tests, where the change's list broke off", failing(["a"]), "new"],
])("compares a check that names no tests with a base that has %s", (_, base, age) => {
  expect(agesOf([failing(null, { output: "/w/run_abcdefgh: bad, 340 ms" })], "t", [base])[0].age).toBe(age);
});

it("does not call it old when the same tests fail and the check ends otherwise", () => {
  expect(agesOf([failing(["a"], { exitCode: 2 })], "t", [failing(["a"])])[0].age).toBe("unclear");
});

it("holds the acceptance of an unclear failure to the tree that the person saw", () => {
  const [{ failure }] = agesOf([failing(null, { output: "one" })], "seen", []);
  const again = [failing(null, { output: "two" })];
  expect([isExcused(again, "seen", [failure]), isExcused(again, "later", [failure])]).toEqual([true, false]);
});
