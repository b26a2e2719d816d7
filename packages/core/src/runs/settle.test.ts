import { expect, it } from "vitest";
import { settle } from "./settle.ts";

const checks = [{ run: "lint" }, { run: "test" }];
const passed = checks.map((check) => ({ ...check, exitCode: 0, timedOut: false }));
const receipt = { kind: "worktree", tree: "tree", stable: true, excused: false, checks: passed };
const committed = [{ result: { kind: "outcome", facts: { commit: { id: "commit", tree: "tree" } } } }];
const run = { warnings: [], commit: null, verifiedTree: null };

it("delivers a commit whose own tree has a full, passing receipt", () => {
  expect(settle(run, { settings: { checks }, proves: null }, committed, [receipt])).toMatchObject({
    status: "succeeded",
    commit: "commit",
    verifiedTree: "tree",
  });
});

it.each([
  ["no receipt", []],
  ["another tree's", [{ ...receipt, tree: "older" }]],
  ["a pass that a clean room has yet to confirm", [{ ...receipt, kind: "preliminary" }]],
  ["a pass of quick checks", [{ ...receipt, kind: "quick" }]],
  ["a pass of the base's that has the same tree", [{ ...receipt, kind: "baseline" }]],
  ["only some of the checks", [{ ...receipt, checks: passed.slice(1) }]],
  ["other checks", [{ ...receipt, checks: [passed[0], { ...passed[1], run: "true" }] }]],
  ["a failure", [{ ...receipt, checks: [passed[0], { ...passed[1], exitCode: 1 }] }]],
  ["checks that changed the tree", [{ ...receipt, stable: false }]],
  [
    "a pass that a later failure replaced",
    [receipt, { ...receipt, checks: [passed[0], { ...passed[1], timedOut: true }] }],
  ],
])("fails a graph that ends in success with %s", (_, receipts) => {
  expect(settle(run, { settings: { checks }, proves: null }, committed, receipts)).toMatchObject({
    status: "failed",
    commit: null,
    problem: { code: "not_verified" },
  });
});
