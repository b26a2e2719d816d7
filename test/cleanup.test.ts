import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { desk } from "./support/deliveries.ts";

const agent = "echo hello >hello.txt";
const refsIn = (message) => message.match(/refs\/railyard\/\S*\w/g);

it("keeps an edit, a new file and a detached commit through a restart, a discard, a clean-up and a forced one", async () => {
  const d = await desk();
  const run = await d.run({ agent });
  const worktree = d.box.at(run.worktree);
  const left = worktree.commit({ "left.txt": "" });
  worktree.git("checkout", "--quiet", run.commit);
  const detached = worktree.commit({ "mine.txt": "" });
  worktree.write({ "hello.txt": "edited\n", "new.txt": "new\n" });

  await d.restart();
  const { warnings } = await d.decide(run, "discard");
  expect(warnings).toMatchObject([{ code: "cleanup_incomplete", message: expect.stringContaining(run.worktree) }]);
  expect(await d.railyard.cleanUp()).toMatchObject({
    reclaimed: 0,
    worktrees: [{ state: "unsaved", note: warnings[0].message }],
  });
  expect(worktree.sh("cat hello.txt new.txt; git rev-parse HEAD")).toBe(`edited\nnew\n${detached}`);

  expect(await d.railyard.cleanUp({ force: true })).toMatchObject({ reclaimed: 1, worktrees: [] });
  d.repo.sh("git reflog expire --expire=now --all; git gc -q --prune=now");
  const [files, ...commits] = refsIn(
    (await d.latest(run)).warnings.findLast(({ code }) => code === "work_kept").message,
  );
  expect(d.repo.git("show", `${files}:hello.txt`, `${files}:new.txt`)).toBe("edited\nnew");
  expect(commits.map((ref) => d.repo.git("rev-parse", ref))).toEqual([detached, left]);
});

describe("what a snapshot misses", () => {
  it("is moved aside if it is ignored source, or was made by hand, while large build output and unedited copies go", async () => {
    const d = await desk({
      files: { ".gitignore": "local/\n*.gen.js\ndist/\nnode_modules/\n.env\n", ".worktreeinclude": ".env\n" },
    });
    d.repo.write({ ".env": "KEY=1\n" });
    const run = await d.run({
      agent: `${agent}; mkdir local dist node_modules; echo src >local/tool.js; touch a.gen.js node_modules/x; seq 200000 >dist/bundle.js; touch dist/notes`,
    });
    d.box.at(run.worktree).sh("seq 200000 >dist/by-hand.csv");
    const { warnings } = await d.decide(run, "discard");
    const kept = d.box.at(/are in (\S+)\.$/.exec(warnings[0].message)[1]);
    expect([existsSync(run.worktree), kept.sh("ls -A; ls dist; cat local/tool.js")]).toEqual([
      false,
      "a.gen.js\ndist\nlocal\nby-hand.csv\nnotes\nsrc",
    ]);
    expect(warnings[1].message).toBe("Build output in dist was removed.");
  });

  it.each([
    ["a commit in a submodule", "cd lib; echo mine >lib.txt; git commit -qam mine", "lib/lib.txt"],
    ["a repository without commits", "mkdir -p inner; cd inner; git init -q; echo mine >code", "inner/code"],
  ])("keeps the worktree, even when forced, if it is %s", async (_, work, path) => {
    const d = await desk({ settings: { maxAttempts: 1 } });
    d.box.repository({ "lib.txt": "" }, { name: "lib" });
    d.repo.sh("git -c protocol.file.allow=always submodule --quiet add ../lib lib; git commit -qm lib");
    const run = await d.run({ agent: `${work}; true` });
    expect((await d.decide(run, "discard")).warnings).toMatchObject([{ code: "cleanup_incomplete" }]);
    await d.railyard.cleanUp({ force: true });
    expect(readFileSync(join(run.worktree, path), "utf8")).toBe("mine\n");
  });
});

describe("restoring", () => {
  it("brings verified work back as a new delivery, once, and leaves the discarded one as it is", async () => {
    const d = await desk();
    const run = await d.run({ agent });
    await expect(d.railyard.restoreDelivery(d.at(run))).rejects.toMatchObject({ code: "not_restorable" });
    await d.decide(run, "discard");
    expect([d.branches(), await d.specStatus()]).toEqual([["main"], "todo"]);
    d.repo.sh("git reflog expire --expire=now --all; git gc -q --prune=now");

    const { branches, delivery } = await d.railyard.restoreDelivery(d.at(run));
    expect(delivery).toMatchObject({
      decision: "on_review",
      restoredFromId: run.deliveryId,
      head: { commit: run.commit, proof: "verified" },
    });
    expect([branches, await d.specStatus(), (await d.get(run)).decision]).toEqual([
      [run.branch],
      "on_review",
      "discarded",
    ]);
    await expect(d.railyard.restoreDelivery(d.at(run))).rejects.toMatchObject({ code: "not_restorable" });
    await d.decide(delivery, "merge-local");
    expect([d.repo.treeOf("main"), d.branches(), await d.specStatus()]).toEqual([run.verifiedTree, ["main"], "done"]);
  });

  it("brings a failed run's work back as a branch that says it is unverified", async () => {
    const d = await desk();
    const run = await d.run({ agent: `${agent}; false` });
    await d.decide(run, "discard");
    await expect(d.resume(run)).rejects.toMatchObject({ code: "runtime_not_resumable" });
    expect(await d.railyard.restoreDelivery(d.at(run))).toEqual({
      branches: [`${run.branch}-unverified`],
      delivery: null,
    });
    expect(d.repo.git("show", `${run.branch}-unverified:hello.txt`)).toBe("hello");
  });
});

it("holds new runs while the disk is nearly full, says why, and starts them when there is room", async () => {
  let freeBytes = 1e6;
  const d = await desk({ adapters: { disk: { freeBytes: () => freeBytes } } });
  const run = await d.start({ agent });
  d.tick(15);
  expect(await d.railyard.findRun(run)).toMatchObject({
    status: "queued",
    reason: "disk_low",
    steps: [],
    next: expect.stringContaining("railyard clean"),
  });
  freeBytes = 1e9;
  d.tick(15);
  expect(await d.settled(run)).toMatchObject({ status: "succeeded", reason: null });
});

it("leaves the worktree of undecided work unless asked, and that of a failed run even then", async () => {
  const d = await desk();
  const [good, bad] = await d.runAll({ specs: ["Good", "Bad"], agent: "touch a; grep -q Good" });
  d.repo.git("checkout", "--quiet", good.branch);
  expect((await d.railyard.cleanUp()).worktrees.map(({ state }) => state)).toEqual(["undecided", "undecided"]);
  expect((await d.railyard.cleanUp({ undecided: true })).worktrees).toMatchObject([{ path: bad.worktree }]);
  expect((await d.decide(good, "merge-local")).decision).toBe("merged");
});
