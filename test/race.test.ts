import fc from "fast-check";
import { expect, it } from "vitest";
import { rank } from "../packages/core/src/races/standing.ts";
import { scriptedProvider } from "../packages/kernel/src/testing.ts";
import { desk } from "./support/deliveries.ts";
import { trail } from "./support/yard.ts";

const NAMES = ["ann", "bob", "cy"];
const plugin = {
  id: "racers",
  apiVersion: 1,
  setup: () => ({ providers: NAMES.map((id) => ({ ...scriptedProvider, id })) }),
};
const CHECK = 'for t in test/*.test.sh; do sh "$t" || exit 1; done';

/** Each gets the turns of its developer, and its fixer does nothing. */
const race = (turns, options) => ({
  loopId: "freestyle",
  checks: [CHECK],
  race: Object.keys(turns).map((provider) => ({ provider })),
  providers: Object.fromEntries(
    Object.entries(turns).map(([id, turn]) => [id, { script: { developer: [turn].flat(), fixer: [{}] } }]),
  ),
  ...options,
});
const work = (words, tested, costUsd = 1) => ({
  files: { "words.txt": words, [`test/${tested}.test.sh`]: `grep ${tested} words.txt\n` },
  costUsd,
});

it("ranks by the checks and then by the others' tests, and delivers the commit of the one chosen", async () => {
  const it = await desk({ plugins: [plugin] });
  const waiting = await it.run(
    race({ ann: work("hello\n", "hello"), bob: work("nothing\n", "wrong"), cy: work("hello\nbye\n", "bye", 5) }),
  );
  expect(waiting).toMatchObject({ status: "waiting", reason: "approval", decision: "building", cost: { usd: 7 } });
  expect(waiting.race).toMatchObject({
    why: "cy leads ann, because it fails fewer of the others' tests",
    ranking: [
      { name: "cy", verified: true, crossTests: [{ of: "ann", passed: true }], linesAdded: 3, cost: { usd: 5 } },
      { name: "ann", verified: true, crossTests: [{ of: "cy", passed: false }] },
      { name: "bob", commit: null, failure: expect.stringContaining("failed with exit code 1") },
    ],
  });
  await expect(it.resume(waiting, { choice: "bob" })).rejects.toThrow("It has: cy, ann");
  await expect(it.resume(waiting.parts[1])).rejects.toThrow("has gone on without it");

  const done = await it.resume(waiting, { choice: "ann" });
  const { commit } = waiting.race.ranking[1];
  expect(done).toMatchObject({
    status: "succeeded",
    provider: "ann",
    commit,
    verifiedTree: it.repo.treeOf(commit),
    decision: "on_review",
  });
  expect([it.repo.git("rev-parse", done.branch), it.box.at(done.worktree).git("status", "--short")]).toEqual([
    commit,
    "",
  ]);
  expect(await it.packet(done)).toMatchObject({
    cost: { usd: 7 },
    proof: { "app-verified": { commit, checks: [{ exitCode: 0 }] } },
  });
  // The others' branches are gone, and their work is not.
  expect(it.branches()).toEqual([done.branch, "main"]);
  expect(it.repo.git("for-each-ref", "--contains", waiting.race.ranking[0].commit, "refs/railyard")).not.toBe("");

  await it.railyard.reviseDelivery({ ...it.at(done), note: "Again" });
  expect((await it.railyard.listRuns({ projectId: it.projectId })).runs[0]).toMatchObject({
    loop: "revision",
    provider: "ann",
  });
});

it("holds all candidates to one budget, and takes the best by itself if told to", async () => {
  const it = await desk({ plugins: [plugin] });
  const turns = { ann: work("hello\n", "hello", 2), bob: work("hello\n", "hello", 2), cy: work("hello\n", "hello", 1) };
  const waiting = await it.run(race(turns, { maxCostUsd: 2, parallel: 1, racePick: "best" }));
  expect(waiting).toMatchObject({
    reason: "budget",
    cost: { usd: 2 },
    next: expect.stringContaining(`${waiting.runId} --max-cost 4`),
  });
  expect((await it.railyard.getInbox()).items).toMatchObject([{ kind: "budget", runId: waiting.runId }]);
  const done = await it.resume(waiting, { maxCostUsd: 10 });
  expect(done).toMatchObject({
    status: "succeeded",
    cost: { usd: 5 },
    race: { chosen: "cy", why: "cy leads ann, because it cost less" },
  });
});

it("fails when no candidate passes, and asks nobody when one alone does", async () => {
  const it = await desk({ plugins: [plugin] });
  const failure = { failure: { kind: "error", message: "Broken." } };
  const lost = await it.run(race({ ann: failure, bob: [failure, work("hello\n", "hello")] }));
  expect(lost).toMatchObject({ status: "failed", reason: "race_lost", decision: "implementation_failed" });
  await it.resume(lost.parts[1]);
  const done = await it.resume(lost);
  expect(done.calls.map(({ provider }) => provider).toSorted()).toEqual(["ann", "bob", "bob"]);
  expect([done.race.chosen, trail(done).slice(2)]).toEqual(["bob", ["rank:failed", "rank:ranked", "choose:chosen"]]);
});

it("lets no later measure outweigh an earlier one, and never takes an unknown cost for a low one", () => {
  const measures = fc.tuple(fc.nat(1), fc.nat(2), fc.nat(2), fc.nat(2), fc.nat(2));
  const standingOf = (key) => ({
    key: key.join(""),
    verified: key[0] === 0,
    commit: key[0] === 0 ? "c" : null,
    crossTests: [0, 1].map((index) => ({ passed: index >= key[1] })),
    findings: Array.from({ length: key[2] }),
    linesAdded: key[3],
    linesRemoved: 0,
    cost: key[4] === 2 ? { kind: "unknown", usd: null } : { kind: "reported", usd: key[4] },
  });
  fc.assert(
    fc.property(fc.array(measures, { minLength: 2 }), (keys) => {
      const ranked = rank(keys.map(standingOf)).map(({ key }) => key);
      expect(ranked).toEqual(ranked.toSorted());
    }),
    { seed: 1 },
  );
});
