import fc from "fast-check";
import { expect, it } from "vitest";
import { branchName, branchTemplateSchema, commitMessage, pullRequestTitle, usesConventionalCommits } from "./names.ts";

const spec = (title, labels = []) => ({ id: 7, title, labels });
const USUAL = "{type}/{ref}-{slug}";
const plain = { template: null, conventional: false };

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
  expect(branchName(USUAL, [named], "My Shop", existing)).toBe(expected);
});

it("makes a plain branch name and a one-line subject of any title", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (title) => {
      expect(branchName(USUAL, [spec(title)], title, [])).toMatch(/^[a-z]+\/7(-[a-z0-9]+)*$/);
      expect(commitMessage([spec(title)], plain, "run_1")).toMatch(
        /^[^\n\0]+\n\nRailyard-Spec: 7\nRailyard-Run: run_1\n$/,
      );
    }),
    { seed: 1 },
  );
});

const two = [spec("Fix the menu"), { id: 9, title: "Add tea", labels: [] }];

it.each([
  [[spec("Fix the menu.")], plain, "[7]fix - Fix the menu."],
  [two, plain, "[7 +1]feat - Fix the menu; Add tea"],
  [[spec("Add tea.")], { ...plain, conventional: true }, "feat: add tea"],
  [[spec("perf(db): batch writes")], { ...plain, conventional: true }, "perf(db): batch writes"],
  [[spec("Use {ref} and $&")], { template: "SHOP-{ref} {title}", conventional: true }, "SHOP-7 Use {ref} and $&"],
])("titles %j with %j", (specs, naming, expected) => {
  expect(pullRequestTitle(specs, naming)).toBe(expected);
});

it("names a batch's branch, and follows a template that can only give valid names", () => {
  expect(branchName(USUAL, two, "", [])).toBe("feat/7-batch-2-tickets");
  const keyed = two.map((one) => ({ ...one, key: "SHOP-12" }));
  expect(branchName(USUAL, keyed, "", ["feat/shop-12-batch-2-tickets"])).toBe("feat/SHOP-12-batch-2-tickets-2");
  expect(branchName("me/{slug}/SHOP-{ref}", [spec("日本語")], "", [])).toBe("me/SHOP-7");
  for (const template of ["{slug}", "{ref}/{title}", "-{ref}", "a..{ref}", "{ref}/{typo}"])
    expect(branchTemplateSchema.safeParse(template).success).toBe(false);
});

it("follows Conventional Commits where most commits do, or commitlint is set up", () => {
  expect(usesConventionalCommits([], ["feat: a", "fix(x)!: b", "Start"])).toBe(true);
  expect(usesConventionalCommits([], ["feat: a", "Start"])).toBe(false);
  expect(usesConventionalCommits(["commitlint.config.js"], ["Start"])).toBe(true);
});
