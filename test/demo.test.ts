import { expect, it } from "vitest";
import { cliIn } from "./support/cli.ts";
import { scratch } from "./support/scratch.ts";

it("demo delivers a commit whose tree is its verified tree, after a first try that fails", async () => {
  const box = scratch();
  const { code, json, stderr } = await cliIn(box, box.root)(["demo", "--json"]);
  const [run] = json.runs;
  expect([code, run.status, run.decision]).toEqual([0, "succeeded", "on_review"]);
  expect(box.at(run.worktree).treeOf(run.commit)).toBe(run.verifiedTree);
  expect(stderr).toMatch(/Scripted provider \(no model\)[\s\S]*✗ verify[\s\S]*✓ fixer[\s\S]*✓ verify[\s\S]*✓ reviewer/);
});
