import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { desk } from "../support/deliveries.ts";

const files = { "a.txt": "a\n", "b.txt": "b\n", "c.txt": "c\n", ".gitignore": ".env\n" };
const agent = "echo new >a.txt";

it("merges what was verified, keeps the user's uncommitted work, and finishes the spec, the worktree and the branch", async () => {
  const d = await desk({ files });
  const run = await d.run({ agent });
  expect((await d.packet(run)).verbs.accept).toMatchObject({ action: "merge-local", irreversible: true });
  d.repo.sh("echo stashed >c.txt; git stash -q; echo staged >b.txt; git add b.txt; echo dirty >c.txt; touch new.txt");
  const state = () => d.repo.sh("git status --porcelain; git stash list --format=%H; cat b.txt c.txt .git/config");
  const before = state();

  expect(await d.decide(run, "merge-local")).toMatchObject({ decision: "merged", legalActions: [], warnings: [] });
  expect([d.repo.treeOf("main"), d.repo.git("rev-parse", "main^2"), d.repo.sh("cat a.txt")]).toEqual([
    run.verifiedTree,
    run.commit,
    "new",
  ]);
  expect(state()).toBe(before);
  expect([await d.specStatus(), d.branches(), existsSync(run.worktree)]).toEqual(["done", ["main"], false]);
  expect((await d.railyard.listRails(d)).rails[0].availability).toBe("free");
  expect(await d.railyard.findRun(run)).toMatchObject({ decision: "merged", branch: null, worktree: null });
});

it.each([
  ["an edit", agent, "echo mine >a.txt; git config merge.autoStash true", "a.txt"],
  ["an untracked file", "touch d.txt", "echo mine >d.txt", "d.txt"],
  ["an ignored file", ": >.gitignore; touch .env", "echo mine >.env", ".env"],
])("refuses to overwrite %s, and works once that is out of the way", async (_, change, mine, path) => {
  const d = await desk({ files });
  const run = await d.run({ agent: change });
  d.repo.sh(mine);
  await expect(d.decide(run, "merge-local")).rejects.toMatchObject({
    code: "merge_local_blocked",
    details: { reason: "dirty" },
  });
  expect([d.repo.sh(`cat ${path}`), d.repo.git("rev-parse", "main")]).toEqual(["mine", run.baseCommit]);
  d.repo.sh("git checkout -q .; git clean -qfx");
  expect((await d.decide(run, "merge-local")).decision).toBe("merged");
});

it("advances a base that is not checked out without touching any file, but not one that is being rebased", async () => {
  const d = await desk({ files });
  const run = await d.run({ agent });
  d.repo.sh("git rebase --root --exec false || true");
  await expect(d.decide(run, "merge-local")).rejects.toMatchObject({ details: { reason: "integration_branch_busy" } });
  d.repo.sh("git rebase --abort; git checkout -qb other; echo mine >a.txt");
  await d.decide(run, "merge-local");
  expect([d.repo.git("show", "main:a.txt"), d.repo.sh("cat a.txt"), d.repo.git("branch", "--show-current")]).toEqual([
    "new",
    "mine",
    "other",
  ]);
});

describe("when the base has moved", () => {
  it("verifies the merged tree before the base advances, again if it moves meanwhile", async () => {
    const d = await desk({ files });
    const [entered, gate] = [d.box.gate("entered"), d.box.gate()];
    const seen = d.box.file("seen");
    const check = `echo $(ls) >>${seen}; if test -f moved && test ! -f again; then ${entered.wait}; ${gate.wait}; fi`;
    const run = await d.run({ agent, checks: [check] });
    const moved = d.repo.commit({ moved: "" });
    const merging = d.decide(run, "merge-local");
    await entered.open();
    expect(d.repo.git("rev-parse", "main")).toBe(moved);
    await expect(d.decide(run, "discard")).rejects.toMatchObject({ code: "operation_in_progress" });
    d.repo.commit({ again: "" });
    await gate.open();
    expect((await merging).decision).toBe("merged");
    expect(readFileSync(seen, "utf8").trimEnd().split("\n").at(-1)).toBe("a.txt again b.txt c.txt moved");
    expect([d.repo.git("worktree", "list").split("\n").length, (await d.railyard.listRuns(d)).runs.length]).toEqual([
      1, 1,
    ]);
  });

  it("catches two branches that each pass but break together, and an update mends the second", async () => {
    const d = await desk({ files });
    const checks = ["test ! -f One || test ! -f Two || test -f glue"];
    const [one, two] = await d.runAll({ specs: ["One", "Two"], agent: "touch $(sed -n 's/^# //p')", checks });
    const [first, second] = await Promise.allSettled([one, two].map((run) => d.decide(run, "merge-local")));
    expect([first.value.decision, second.reason.code, second.reason.details.reason]).toEqual([
      "merged",
      "merge_failed",
      "merge_checks_failed",
    ]);
    expect(d.repo.filesIn("main")).not.toContain("Two");
    expect(await d.get(two)).toMatchObject({
      decision: "on_review",
      deliveryOutcome: "blocked",
      next: expect.stringContaining("railyard update"),
    });

    const updated = await d.update(two, "test $RAILYARD_ROLE = fixer && touch glue");
    await d.decide(updated, "merge-local");
    expect(d.repo.treeOf("main")).toBe(updated.runs[0].verifiedTree);
    expect([d.branches(), await d.specStatus(2)]).toEqual([["main"], "done"]);
  });

  it("offers an update for a conflict, in which an agent must remove every marker and the hooks run", async () => {
    const d = await desk({ files });
    const run = await d.run({ agent });
    d.repo.sh("echo base >.env; git add -f .env");
    const base = d.repo.commit({ "a.txt": "theirs\n" });
    d.repo.write({ ".git/hooks/commit-msg": '#!/bin/sh\necho "Hooked: yes" >>"$1"\n' });
    await expect(d.decide(run, "merge-local")).rejects.toThrow(/conflicts with main in a\.txt[\s\S]*railyard update/);

    const tried = d.box.file("tried");
    const updated = await d.update(
      run,
      `if test -f ${tried}; then echo both >a.txt; else cat >${tried}; sed -i /^=======/d a.txt; fi`,
    );
    expect(readFileSync(tried, "utf8")).toContain("- a.txt");
    const [{ commit, steps }] = updated.runs;
    expect(steps.map(({ stepId }) => stepId).join(" ")).toBe(
      "prepare conflicts resolver conflicts resolver conflicts verify commit",
    );
    expect(d.repo.git("log", "-1", "--format=%P %(trailers:key=Hooked)", commit)).toBe(
      `${run.commit} ${base} Hooked: yes`,
    );
    expect(d.repo.git("diff", "--name-only", base, commit)).toBe("a.txt");
    expect((await d.packet(updated)).proof["app-verified"].files).toEqual([{ path: "a.txt", added: 1, removed: 1 }]);
    await expect(d.update(updated, "false")).rejects.toMatchObject({ code: "already_up_to_date" });
    await d.decide(updated, "merge-local");
    expect(d.repo.sh("cat a.txt")).toBe("both");
  });

  it("asks a person about a conflict without markers that the agent left alone", async () => {
    const d = await desk({ files });
    const run = await d.run({ agent });
    d.repo.sh("git rm -q a.txt; git commit -qm gone");
    const [waiting] = (await d.update(run, "echo I could not")).runs;
    expect(waiting).toMatchObject({ status: "waiting", reason: "question", message: expect.stringContaining("a.txt") });
    expect(await d.resume(waiting, { answer: "Keep it" })).toMatchObject({
      status: "succeeded",
      calls: [{ role: "resolver" }],
    });
  });

  it("does not merge behind the user's back after a restart", async () => {
    const d = await desk({ files });
    const entered = d.box.gate();
    const run = await d.run({ agent, checks: [`if test -f moved; then ${entered.wait}; sleep 600; fi`] });
    const moved = d.repo.commit({ moved: "" });
    const merging = d.decide(run, "merge-local").catch(({ code }) => code);
    await entered.open();
    await d.restart();
    await d.pass(0);
    expect(await merging).toBe("runtime_shutting_down");
    expect(await d.get(run)).toMatchObject({
      decision: "on_review",
      busyWith: null,
      warnings: [{ code: "operation_interrupted" }],
    });
    expect(d.repo.git("rev-parse", "main")).toBe(moved);
  });
});

it("merges a stacked delivery after the one below it, into where that one went", async () => {
  const d = await desk({ files });
  const lower = await d.run({ agent });
  const upper = await d.run({ specs: ["On top"], agent: "cp a.txt top.txt", baseBranch: lower.branch });
  await expect(d.decide(upper, "merge-local")).rejects.toMatchObject({
    details: { reason: "integration_branch_busy" },
  });
  await d.decide(lower, "merge-local");
  await d.decide(upper, "merge-local");
  expect([d.repo.sh("cat top.txt"), d.branches()]).toEqual(["new", ["main"]]);
});

it("keeps a stack workable when the lower delivery is revised, and says what to do when it is discarded", async () => {
  const d = await desk({ files });
  const lower = await d.run({ agent });
  const upper = await d.run({ specs: ["On top"], agent: "touch top", baseBranch: lower.branch });
  const revised = await d.revise(lower, { note: "More", agent: "touch more" });
  const updated = await d.update(upper, "false");
  expect(d.repo.filesIn(updated.head.commit)).toEqual(expect.arrayContaining(["more", "top"]));
  await d.decide(revised, "discard");
  await expect(d.decide(updated, "merge-local")).rejects.toThrow(`railyard restore ${revised.deliveryId}`);
});

it("checks a delivery out without deciding, and leaves the user's later commits alone", async () => {
  const d = await desk({ files });
  const [run, failed] = await d.runAll({ specs: ["Good", "Bad"], agent: `grep -q Good && ${agent}` });
  const checkOut = ({ deliveryId }) =>
    d.railyard.checkoutDelivery({ projectId: d.projectId, prDeliveryId: deliveryId });
  await expect(checkOut(failed)).rejects.toMatchObject({ code: "checkout_not_deliverable" });
  d.repo.write({ "a.txt": "mine\n" });
  await expect(checkOut(run)).rejects.toMatchObject({ code: "checkout_not_deliverable" });
  d.repo.git("checkout", ".");
  expect((await checkOut(run)).decision).toBe("on_review");
  expect([d.repo.git("branch", "--show-current"), d.repo.git("rev-parse", "HEAD")]).toEqual([run.branch, run.commit]);

  const mine = d.repo.commit({ unverified: "" });
  expect((await d.decide(run, "merge-local")).warnings).toMatchObject([{ code: "cleanup_incomplete" }]);
  expect([d.repo.treeOf("main"), d.repo.git("rev-parse", run.branch)]).toEqual([run.verifiedTree, mine]);
  expect(existsSync(join(d.repo.path, "unverified"))).toBe(true);
});

it("acknowledges no changes, and lets a later launch of a spec keep its status from an earlier delivery", async () => {
  const d = await desk({ files });
  const [nothing, older] = await d.runAll({ specs: ["Nothing", "Twice"], agent: `grep -q Twice && ${agent}; true` });
  expect((await d.decide(nothing, "acknowledge-no-changes")).decision).toBe("completed");
  await d.run({ specs: [2], agent });
  await d.decide(older, "discard");
  expect([await d.specStatus(1), await d.specStatus(2)]).toEqual(["done", "on_review"]);
});
