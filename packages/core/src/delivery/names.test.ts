import fc from "fast-check";
import { expect, it } from "vitest";
import { branchName, commitMessage } from "./names.ts";

const spec = (title, labels = []) => ({ id: 7, title, labels });

it.each([
  [spec("Add a café's menu!"), [], "feat/7-add-a-cafes-menu"],
  [spec("Update the docs", ["Bug"]), [], "fix/7-update-the-docs"],
  [spec("Refactor prefixes"), [], "chore/7-refactor-prefixes"],
  [spec("Documentation"), [], "docs/7-documentation"],
  [spec("日本語"), [], "feat/7"],
  [spec("Let administrators export all customer invoices"), [], "feat/7-let-administrators-export-all-customer"],
  [spec("A"), ["feat/7-a", "FEAT/7-a-2", "feat/7-a-3/x"], "feat/7-a-4"],
  [spec("A"), ["feat"], "railyard/my-shop/spec-7"],
])("names %j beside %j", (named, existing, expected) => {
  expect(branchName(named, "My Shop", existing)).toBe(expected);
});

it("makes a plain branch name and a one-line subject of any title", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (title) => {
      expect(branchName(spec(title), title, [])).toMatch(/^[a-z]+\/7(-[a-z0-9]+)*$/);
      expect(commitMessage(spec(title), "run_1")).toMatch(/^[^\n\0]+\n\nRailyard-Spec: 7\nRailyard-Run: run_1\n$/);
    }),
    { seed: 1 },
  );
});
