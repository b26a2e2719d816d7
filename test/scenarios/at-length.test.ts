import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { desk } from "../support/deliveries.ts";
import { checkDeliveryInvariants } from "../support/delivery-property.ts";

const SEQUENCES = process.env.TEST_FULL === "1" ? 60 : 20;

it(`holds the delivery invariants over ${SEQUENCES} random sequences`, async () => {
  expect([...(await checkDeliveryInvariants({ seed: 2, numRuns: SEQUENCES }))]).toEqual(
    expect.arrayContaining([
      "on_review",
      "pr_draft",
      "pr_ready",
      "pr_closed",
      "pr_failed",
      "merged",
      "discarded",
      "superseded",
    ]),
  );
}, 600_000);

it("shows what twenty worktrees take, reclaims the nineteen that are merged, and keeps the dirty one", async () => {
  const d = await desk({ files: { ".gitignore": "build/\n" } });
  const specs = Array.from({ length: 20 }, (_, index) => `Task ${index}`);
  const runs = await d.runAll({ specs, agent: "mktemp XXXXXX; mkdir build; seq 200000 >build/out" });
  const { worktrees } = await d.railyard.getDiskUse();
  expect(worktrees.filter(({ bytes }) => bytes > 1e6)).toHaveLength(20);

  const dirty = runs.pop();
  d.box.at(dirty.worktree).write({ "mine.txt": "" });
  for (const run of runs) await d.decide(run, "merge-local");
  expect(await d.railyard.cleanUp({ undecided: true })).toMatchObject({ worktrees: [{ path: dirty.worktree }] });
  expect([runs.filter(({ worktree }) => existsSync(worktree)), d.repo.filesIn("main").length]).toEqual([[], 20]);
  expect(d.repo.git("worktree", "list").split("\n")).toHaveLength(2);
  expect(Number.parseInt(d.box.at(d.box.root).sh("/usr/bin/du -sk data/runs"))).toBeLessThan(10_000);
});
