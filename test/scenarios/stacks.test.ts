import { expect, it } from "vitest";
import { backlog } from "../support/autopilot.ts";
import { API, CLIENT, IN_CENTS, writing } from "../support/shop-pair.ts";

/** Each edits the line that the one below it wrote, so that after a squash a plain merge conflicts. */
const chain = {
  a: { run: "echo one > line.txt" },
  b: { needs: ["a"], run: "sed -i s/one/two/ line.txt" },
  c: { needs: ["b"], run: "sed -i s/two/three/ line.txt" },
};
const world = { files: { "line.txt": "none\n" }, forge: true };

it("replays a stack after a squash, verifies it again and retargets its pull request, with no agent", async () => {
  const { d, pilot } = await backlog(chain, world);
  let { by } = await (await pilot.start({ openPullRequest: true })).rest();
  const [a, b, c] = d.hub.prs;
  expect([b.baseBranch, c.baseBranch]).toEqual([a.headBranch, b.headBranch]);
  await d.decide(by.b, "publish");
  await expect(d.railyard.mergePullRequest(d.at(by.b))).rejects.toThrow("merge that first");

  d.hub.push("main", { "other.txt": "theirs\n" });
  d.hub.merge(a, "squash");
  await d.pass(60);
  ({ by } = await pilot.rest());
  const { remote } = d.hub;
  expect([b.baseBranch, c.baseBranch]).toEqual(["main", b.headBranch]);
  expect(remote.git("rev-parse", `${b.headBranch}^@`, `${c.headBranch}^@`)).toBe(
    remote.git("rev-parse", "main", b.headBranch),
  );
  for (const [pr, spec, line] of [
    [b, by.b, "two"],
    [c, by.c, "three"],
  ]) {
    const {
      runs: [replay],
      decision,
    } = await d.get(spec);
    expect([replay.verifiedTree, replay.cost.kind]).toEqual([remote.treeOf(pr.headBranch), "none"]);
    expect([decision, remote.git("show", `${pr.headBranch}:line.txt`)]).toEqual([
      pr === b ? "pr_ready" : "pr_draft",
      line,
    ]);
    expect(remote.git("log", "-1", "--format=%s", pr.headBranch)).toMatch(new RegExp(`^${spec.title}`, "i"));
  }
});

it("never pushes over what someone else added, also where the forge has retargeted by itself", async () => {
  const { d, pilot } = await backlog({ a: chain.a, b: chain.b }, world);
  const { by } = await (await pilot.start({ openPullRequest: true })).rest();
  await pilot.call("cancelAutopilot");
  const [a, b] = d.hub.prs;
  const theirs = d.hub.push(b.headBranch, { "theirs.txt": "" });
  d.hub.merge(a, "squash");
  b.baseBranch = "main";
  await d.pass(60);
  expect((await d.decide(by.b, "publish")).next).toContain("railyard update");
  await expect(d.railyard.mergePullRequest(d.at(by.b))).rejects.toThrow("railyard update");

  const updated = await d.update(by.b, "false");
  expect(d.hub.remote.git("rev-parse", `${b.headBranch}^1`)).toBe(theirs);
  expect((await d.railyard.mergePullRequest(d.at(updated))).decision).toBe("merged");
  expect(d.hub.remote.git("show", "main:line.txt")).toBe("two");
});

it("keeps a replay back when someone pushes while it is being verified", async () => {
  const { d, pilot } = await backlog({ a: chain.a, b: chain.b }, world);
  const hook = `${d.box.env.HOME}/meanwhile`;
  await (await pilot.start({ openPullRequest: true, checks: [`test ! -f ${hook} || sh ${hook}`] })).rest();
  const [a, b] = d.hub.prs;
  const theirs = d.hub.push("aside", { "theirs.txt": "" }, b.headBranch);
  d.box
    .at(d.box.env.HOME)
    .write({ meanwhile: `git -C ${d.hub.remote.path} update-ref refs/heads/${b.headBranch} ${theirs}` });
  d.hub.merge(a, "squash");
  await d.pass(60);
  const { by } = await pilot.rest();
  expect([by.b.standing, by.b.message, d.hub.headOf(b)]).toEqual([
    "waiting",
    expect.stringContaining("Others have pushed"),
    theirs,
  ]);
});

it("waits for a pull request's checks, gets over an outage, and goes past one that the forge will not merge", async () => {
  const { d, pilot } = await backlog({ a: {}, b: {} }, { forge: true, settings: { agentSlots: 1 } });
  d.forge.failures.create = [new Error("The forge is down"), new Error("The forge is down")];
  d.forge.failures.merge = Array.from({ length: 4 }, () => new Error("It needs an approval"));
  let report = await (await pilot.start({ accept: true })).rest();
  expect(report).toMatchObject({
    standings: { a: "waiting", b: "merged" },
    by: { a: { message: "It needs an approval", next: expect.stringContaining("autopilot resume") } },
  });

  const [a] = d.hub.prs;
  d.hub.checksOf = d.hub.checks.get = () => [{ name: "ci", state: "pending" }];
  await pilot.call("resumeAutopilot");
  await d.pass(0);
  await d.pass(60);
  expect((await pilot.call("getAutopilot")).specs[0]).toMatchObject({
    standing: "landing",
    message: expect.stringContaining("checks"),
  });
  await d.pass(2 * 3600);
  report = await pilot.rest();
  expect([report.by.a.message, a.state]).toEqual([expect.stringContaining("two hours"), "open"]);
  d.hub.checksOf = d.hub.checks.get = () => [{ name: "ci", state: "passed" }];
  await d.pass(60);
  expect([(await pilot.rest()).status, d.hub.prs.length]).toEqual(["done", 2]);
  expect(d.hub.remote.treeOf("main")).toBe((await d.get(report.by.a)).runs[0].verifiedTree);
});

it("leaves a pull request that a person has made a draft again, until it is published", async () => {
  const { d, pilot } = await backlog({ a: {} }, { forge: true });
  d.hub.checksOf = () => [{ name: "ci", state: "pending" }];
  await pilot.start({ accept: true });
  await d.pass(0);
  const [a] = d.hub.prs;
  expect(a).toMatchObject({ state: "open", draft: false });

  a.draft = true;
  d.hub.checksOf = () => [{ name: "ci", state: "passed" }];
  const { by } = await pilot.rest();
  expect([a, by.a]).toMatchObject([
    { state: "open", draft: true },
    { standing: "waiting", message: expect.stringContaining("a draft again") },
  ]);
  await d.decide(by.a, "publish");
  expect([(await pilot.rest()).status, a.state]).toEqual(["done", "merged"]);
});

it("starts nothing from code that lacks a prerequisite, when some were merged here and some on the forge", async () => {
  const both = { needs: ["here", "there"], run: "cat here.txt there.txt > both.txt" };
  const { d, pilot } = await backlog({ here: { labels: ["M1"] }, there: {}, both }, { forge: true });
  await d.decide((await (await pilot.start({ label: "M1" })).rest()).by.here, "merge-local");
  let { by } = await (await pilot.start()).rest();
  expect(by.both).toMatchObject({ standing: "blocked", runId: null });

  await d.railyard.mergePullRequest(d.at(await d.decide(by.there, "create-pr", "publish")));
  ({ by } = await pilot.rest());
  expect(by.both).toMatchObject({ runId: null, message: expect.stringContaining("Pull origin/main") });
  d.repo.git("pull", "--no-rebase", "--no-edit", "origin", "main");
  await pilot.call("resumeAutopilot");
  expect((await d.get((await pilot.rest()).by.both)).head.proof).toBe("verified");
});

it("reads a pull request's comments before it merges, and leaves no merge to the forge", async () => {
  const { d, pilot } = await backlog({ a: {} }, { forge: true, settings: { autoMerge: true } });
  await (await pilot.start({ openPullRequest: true })).rest();
  d.hub.prs[0].comments.push({ author: "dev", body: "Not like this" });
  const { by } = await (await pilot.start({ accept: true })).rest();
  expect([by.a.message, d.hub.prs[0].state]).toEqual(["Its pull request has review comments.", "open"]);
});

it("starts from the local branch that it is given, with its unpushed commits", async () => {
  const { d, pilot } = await backlog({ a: { run: "cp mine a.txt" } }, { forge: true });
  d.repo.sh("touch mine; git add mine; git commit -qm mine");
  expect((await (await pilot.start({ baseBranch: "main" })).rest()).by.a.message).toBe("It is ready for review.");
});

it("does not take a spec that is marked done for merged, nor merge one before a prerequisite that it gains", async () => {
  const { d, pilot } = await backlog({ a: {}, b: { needs: ["a"], run: "cp a.txt b.txt" }, c: {} });
  const edit = (specId, fields) => d.railyard.updateSpec({ projectId: d.projectId, specId, ...fields });
  await (await pilot.start({ stack: false })).rest();
  await edit(pilot.ids.a, { status: "done" });
  await edit(pilot.ids.c, { prerequisites: [pilot.ids.a] });
  const { by, standings } = await (await pilot.start({ accept: true })).rest();
  expect([standings, by.a.message]).toEqual([
    { a: "waiting", b: "blocked", c: "blocked" },
    expect.stringContaining("marked done"),
  ]);
  await d.decide(by.a, "merge-local");
  expect((await pilot.rest()).status).toBe("done");
});

it("starts nothing in a repository for which it has no base", async () => {
  const { d, pilot } = await backlog({ a: {}, b: { needs: ["a"] } }, { forge: true });
  await d.addRepository("other");
  const { by } = await (await pilot.start({ stack: false })).rest();
  await d.railyard.updateSpec({ projectId: d.projectId, specId: pilot.ids.b, repositoryIds: ["other"] });
  await d.decide(by.a, "merge-local");
  expect((await pilot.rest()).by.b).toMatchObject({ runId: null, message: expect.stringContaining("Start it again") });
});

it("starts from the local branch when only that has a prerequisite", async () => {
  const { d, pilot } = await backlog({ a: chain.a, b: chain.b }, world);
  const { by, standings } = await (await pilot.start({ stack: false })).rest();
  expect(standings).toEqual({ a: "waiting", b: "blocked" });
  await d.decide(by.a, "merge-local");
  const { head } = await d.get((await pilot.rest()).by.b);
  expect(d.repo.git("show", `${head.commit}:line.txt`)).toBe("two");
});

it.each([false, true])("lands specs that span repositories, each on all that it needs (forge: %s)", async (forge) => {
  const { d, pilot } = await backlog({}, { files: API, forge });
  await d.railyard.renameRepository({ projectId: d.projectId, repositoryId: "repo", name: "api" });
  const client = await d.addRepository("client", CLIENT);
  for (const [title, repositoryIds, prerequisites, line] of [
    ["note", ["api"], [], "touch NOTE"],
    ["cents", ["api", "client"], [1], `test -f api/NOTE || exit 1; ${writing(IN_CENTS.api, IN_CENTS.client)}`],
    ["client alone", ["api", "client"], [2], "grep -q cents api/price.mjs client/show.mjs && touch client/USES"],
    ["beside", ["api", "client"], [], "touch api/BESIDE client/BESIDE"],
  ]) {
    const description = `RUN: ${String(line).replaceAll("\n", " ")}`;
    await d.railyard.createSpec({ projectId: d.projectId, title, repositoryIds, prerequisites, description });
  }
  const report = await (await pilot.start({ accept: true, checks: undefined })).rest();
  expect(report.specs.map(({ standing, message }) => message ?? standing)).toEqual(Array(4).fill("merged"));
  const [api, app] = forge ? [d.hub.remote, client.hub.remote] : [d.repo, client];
  expect(api.filesIn("main")).toEqual(expect.arrayContaining(["NOTE", "BESIDE"]));
  expect(app.filesIn("main")).toEqual(expect.arrayContaining(["USES", "BESIDE"]));
  expect([report.status, app.git("show", "main:show.mjs")]).toEqual(["done", expect.stringContaining("cents")]);
});

it("blames no run for the branch of an update, which git makes a moment before its worktree", async () => {
  const { d } = await backlog({}, { files: world.files });
  const [first, second] = await d.runAll({ agent: "touch $RAILYARD_SLOT", specs: ["One", "Two"] });
  await d.decide(first, "merge-local");
  const [{ baseCommit }] = (await d.update(second, "true")).runs;
  const branching = (name, commit) => d.run({ agent: `git branch ${name} ${commit}; touch ${name}`, specs: [name] });
  expect((await branching("updating", baseCommit)).warnings).toEqual([]);
  const stray = d.repo.git("commit-tree", "-m", "Stray", "main^{tree}");
  expect((await branching("stray", stray)).warnings).toMatchObject([
    { message: expect.stringContaining("stray (new)") },
  ]);
});
