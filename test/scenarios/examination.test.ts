import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { cliIn, freestyle } from "../support/cli.ts";
import { desk } from "../support/deliveries.ts";
import { done, review, script } from "../support/replies.ts";
import { scratch } from "../support/scratch.ts";
import { roles, trail, warningCodes, yard } from "../support/yard.ts";

/** A runner that speaks TAP: each file below test/ is a test, and names a file that has to exist. */
const TAP = `n=0; status=0; echo "TAP version 13"; for t in test/*; do n=$((n+1));
  if test -e "$(cat $t)"; then echo "ok $n - $t"; else echo "not ok $n - $t"; status=1; fi; done; echo "1..$n"; exit $status`;
const healthy = { "README.md": "", LICENSE: "", "test/readme": "README.md", "test/licence": "LICENSE" };
const ailing = { ...healthy, "test/old": "missing" };
const once = (line) => `test $RAILYARD_ROLE = fixer || { ${line}; }`;
const kinds = (receipts) => receipts.map(({ kind }) => kind);

describe("test results", () => {
  it("come from the check's output, and never from the agent's", async () => {
    const { run } = await yard({ files: healthy });
    const result = await run({ agent: "touch a; printf 'TAP version 13\\nok 1 - a\\n1..1\\n'", checks: [TAP, "true"] });
    expect(result.checks.map(({ tests }) => tests)).toEqual([{ passed: 2, failed: 0, skipped: 0 }, null]);
  });

  it("come from a JUnit file only if the check wrote it", async () => {
    const { run } = await yard({ files: { ".gitignore": "*.xml\n" } });
    const write = (name) =>
      `echo '<testsuite><testcase name="a"/><testcase name="b"><skipped/></testcase></testsuite>' >${name}`;
    const result = await run({
      agent: `touch a; ${write("planted.xml")}`,
      checks: [
        { run: write("own.xml"), report: "own.xml" },
        { run: "true", report: "planted.xml" },
        `${write("named.xml")} # --junitxml=named.xml`,
      ],
    });
    const counts = { passed: 1, failed: 0, skipped: 1 };
    expect(result.receipts[0].checks.map(({ tests }) => tests)).toMatchObject([counts, null, counts]);
  });
});

describe("the baseline", () => {
  it("is run once for a tree, and not at all for one that has a receipt", async () => {
    const d = await desk({ files: healthy });
    const checks = [`ls | tr -d '\\n' >>${d.box.file("ran")}; echo >>${d.box.file("ran")}; ${TAP}`];
    const [first] = await d.runAll({ specs: ["a", "b"], agent: "touch $(grep '^# ' | cut -c3)", checks });
    await d.decide(first, "merge-local");
    await d.run({ agent: "touch c", checks });
    expect(readFileSync(d.box.file("ran"), "utf8").trim().split("\n").toSorted()).toEqual(
      ["test", "atest", "btest", "actest"].map((files) => `LICENSEREADME.md${files}`).toSorted(),
    );
    expect(readdirSync(d.box.file("data/worktrees")).filter((name) => name.endsWith("_fresh"))).toEqual([]);
  });

  it("tells the fixer which failures are new, and lets nobody deliver over one", async () => {
    const { box, run, resume } = await yard({ files: ailing });
    const result = await run({ agent: `cat >${box.file("$RAILYARD_ROLE")}; rm -f LICENSE`, checks: [TAP] });
    expect(readFileSync(box.file("fixer"), "utf8")).toContain(
      "fail on the base too: test/old. These are new: test/licence.",
    );
    expect(result).toMatchObject({ reason: "checks_failed", excusable: false });
    await expect(resume(result, { overOldFailures: true })).rejects.toMatchObject({ code: "invalid_resume_request" });
  });

  it("lets a person deliver over an old failure, and labels that everywhere", async () => {
    const d = await desk({ files: ailing, forge: true, settings: { autoMerge: true } });
    const failed = await d.run({ agent: "touch a", checks: [TAP], openPullRequest: true });
    expect(failed).toMatchObject({
      reason: "checks_failed",
      excusable: true,
      next: expect.stringContaining("--over-old-failures"),
    });
    expect([warningCodes(failed), roles(failed)]).toEqual([["old_failures"], ["developer", "fixer"]]);

    const result = await d.resume(failed, { overOldFailures: true });
    expect(result).toMatchObject({
      status: "succeeded",
      verifiedTree: null,
      overridden: true,
      decision: "on_review",
      calls: failed.calls,
    });
    expect(result.warnings).toEqual([{ code: "failures_overridden", message: expect.stringContaining("(test/old)") }]);
    expect(await d.packet(result)).toMatchObject({
      cautions: result.warnings,
      proof: { "app-verified": { tree: null } },
    });
    expect(await d.decide(result, "create-pr", "publish")).toMatchObject({
      decision: "pr_ready",
      head: { proof: "overridden" },
    });
    expect(d.hub.prs[0].body).toMatch(/is not verified[^]*failures_overridden/);
  });

  it("keeps that choice for a revision and a merge, and for no other failure", async () => {
    const d = await desk({ files: ailing, settings: { maxAttempts: 1 } });
    const first = await d.resume(await d.run({ agent: "touch a", checks: [TAP] }), { overOldFailures: true });
    const worse = await d.revise(first, { note: "Tidy", agent: "rm -f LICENSE" });
    expect(worse.runs).toMatchObject([{ reason: "checks_failed", excusable: false }]);
    const better = await d.revise(worse, { note: "More", agent: "touch b" });
    expect(better).toMatchObject({ head: { proof: "overridden" }, runs: [{ status: "succeeded" }] });
    d.repo.commit({ other: "" });
    expect((await d.decide(better, "merge-local")).decision).toBe("merged");
  });

  it("is not a choice for a token without the admin tier", async () => {
    const { railyard, run, address } = await yard({ files: ailing });
    const failed = await run({ agent: "touch a", checks: [TAP] });
    const { secret } = await railyard.createToken({ name: "agent", tiers: ["read", "write", "spend"] });
    const { projectId, runId } = address(failed);
    const response = await railyard.fetch(
      new Request(`http://localhost/api/projects/${projectId}/agent-runtime/runs/${runId}/resume`, {
        method: "POST",
        headers: { authorization: `Bearer ${secret}` },
        body: JSON.stringify({ overOldFailures: true }),
      }),
    );
    expect(response.status).toBe(403);
  });

  it("is tried again by a later verification, if an accident kept it from running", async () => {
    const { box, run, configure } = await yard({ files: healthy });
    await configure({ setup: [`test "$RAILYARD_SLOT" = 1 || test -f ${box.file("mended")}`] });
    const result = await run({
      agent: `touch $RAILYARD_ROLE; test ! -f fixer || touch ${box.file("mended")}`,
      checks: [TAP, "test -f fixer"],
    });
    expect([result.status, result.warnings, result.examination.baseline.length]).toEqual(["succeeded", [], 2]);
  });

  it("is said to be missing when the base cannot be set up", async () => {
    const { run, configure } = await yard({ files: healthy });
    await configure({ setup: ['test "$RAILYARD_SLOT" = 1'] });
    const result = await run({ agent: "touch a", checks: [TAP] });
    expect([result.status, warningCodes(result)]).toEqual(["succeeded", ["baseline_failed"]]);
  });
});

it("reports a check that fails and then passes on the same tree as flaky, without paying a fixer", async () => {
  const { box, run } = await yard();
  const result = await run({
    agent: "touch a",
    checks: [`test -f ${box.file("once")} || { touch ${box.file("once")}; false; }`],
  });
  expect([result.status, warningCodes(result), roles(result)]).toEqual(["succeeded", ["flaky"], ["developer"]]);
  expect(result.receipts.map(({ tree }) => tree)).toEqual([result.verifiedTree, result.verifiedTree]);
});

describe("weakened tests", () => {
  const agent = "rm -f LICENSE test/licence";

  it("are told to the reviewer, and taken back when the fixer restores them", async () => {
    const { box, run } = await yard({ files: healthy });
    const reads = (name, reply) => ({ shell: `cat >${box.file(name)}`, reply });
    const result = await run({
      checks: [TAP],
      script: script({
        developer: [{ shell: `${agent}; touch a`, reply: done() }],
        reviewer: [
          reads("first", review({ approved: false, issues: [{ problem: "Put it back." }] })),
          reads("second", review()),
        ],
        fixer: [{ shell: "git checkout HEAD~ -- LICENSE test", reply: done() }],
      }),
    });
    expect(readFileSync(box.file("first"), "utf8")).toMatch(/may prove less[^]*runs 1 test, and ran 2 on the base/);
    expect(readFileSync(box.file("second"), "utf8")).not.toContain("may prove less");
    expect([result.status, result.warnings]).toEqual(["succeeded", []]);
  });

  it("open no pull request and merge none by themselves, and are named in its body", async () => {
    const d = await desk({ files: healthy, forge: true, settings: { autoMerge: true } });
    const run = await d.run({ agent, checks: [TAP], openPullRequest: true });
    expect([run.decision, d.hub.prs]).toEqual(["on_review", []]);
    expect((await d.railyard.getInbox()).items[0].message).toContain("may prove less");
    expect((await d.decide(run, "create-pr", "publish")).decision).toBe("pr_ready");
    expect(d.hub.prs[0].body).toMatch(/⚠️ The checks may prove less.*tests_weakened/);

    const restored = await d.revise(run, { note: "Put it back", agent: "git checkout HEAD~ -- LICENSE test; touch a" });
    expect((await d.packet(restored)).cautions).toEqual([]);
    expect(d.hub.prs[0].body).not.toContain("tests_weakened");
  });

  it("are not pushed by a revision, and call off a merge that was waiting for CI when a person pushes them", async () => {
    const d = await desk({ files: healthy, forge: true, settings: { autoMerge: true } });
    d.hub.rules.requiredChecks = true;
    const run = await d.run({ agent: "touch a", checks: [TAP], openPullRequest: true });
    await d.decide(run, "publish");
    const first = await d.revise(run, { note: "Make CI pass", agent });
    const held = await d.revise(first, { note: "And more", agent: "touch b" });
    await d.railyard.settleRun(d.address(held.runs[0]));
    expect([await d.get(held), d.hub.headOf(d.hub.prs[0])]).toMatchObject([
      { decision: "pr_failed", failure: { code: "tests_weakened" }, next: expect.stringContaining("create-pr") },
      run.commit,
    ]);

    const revised = await d.decide(held, "create-pr");
    d.hub.setChecks(d.hub.prs[0], { name: "test", state: "passed" });
    expect([d.hub.prs[0].state, warningCodes(revised)]).toEqual(["open", ["auto_merge_cancelled"]]);
    const later = await d.revise(held, { note: "The same weakening", agent: "touch c" });
    expect(d.hub.headOf(d.hub.prs[0])).toBe(later.head.commit);
  });
});

describe("the clean room", () => {
  const ignoring = { ".gitignore": "vendor/\n.env\n" };

  it.each([
    ["an ignored file", "mkdir vendor; echo pass >vendor/code", "grep pass vendor/code", {}],
    ["an empty folder", "mkdir empty", "test -d empty", {}],
    [
      "an edit to what set-up installed",
      "echo pass >vendor/a/code",
      "grep pass vendor/a/code",
      { setup: ["mkdir -p vendor/a; echo fail >vendor/a/code"] },
    ],
    [
      "a deletion from what set-up installed",
      "rm vendor/a/code",
      "test ! -f vendor/a/code",
      { setup: ["mkdir -p vendor/a; touch vendor/a/code"] },
    ],
    ["an edit to a copied file", "echo pass >.env", "grep pass .env", {}],
    ["lines that a filter leaves out", "echo 'pass # local' >code.secret", "grep pass code.secret", {}],
  ])("does not let a pass rest on %s", async (_, cheat, check, settings) => {
    const { repo, run, configure } = await yard({
      files: { ...ignoring, ".worktreeinclude": ".env\n", ".gitattributes": "*.secret filter=strip\n" },
    });
    repo.sh("echo fail >.env; git config filter.strip.clean 'sed /local/d'");
    await configure({ maxAttempts: 1, ...settings });
    const result = await run({ agent: once(`touch a; ${cheat}`), checks: [check] });
    expect(result).toMatchObject({
      reason: "checks_failed",
      commit: null,
      message: expect.stringContaining("in a fresh checkout"),
    });
    expect(warningCodes(result)).toContain("clean_room_failed");
  });

  it("tries a failure once more too, before it pays a fixer", async () => {
    const { box, run, configure } = await yard();
    await configure({ cleanRoom: "always" });
    const result = await run({
      agent: "touch a",
      checks: [`echo >>${box.file("n")}; test $(wc -l <${box.file("n")}) != 2`],
    });
    expect([result.status, warningCodes(result), roles(result)]).toEqual(["succeeded", ["flaky"], ["developer"]]);
  });

  it("gives the receipt, with its own set-up and tear-down, when the worktree holds more than the commit", async () => {
    const { box, repo, run, configure } = await yard({ files: ignoring });
    const noted = (word) => `echo ${word} $RAILYARD_SLOT >>${box.file("log")}`;
    await configure({ setup: [noted("up")], teardown: [noted("down")] });
    const result = await run({ agent: "touch a; mkdir vendor; touch vendor/notes", checks: ["test -f a"] });
    expect([kinds(result.receipts), result.warnings]).toEqual([["preliminary", "clean_room"], []]);
    expect([result.verifiedTree, result.examination.cleanRoom]).toEqual([
      repo.treeOf(result.commit),
      expect.stringContaining("vendor/"),
    ]);
    expect(readFileSync(box.file("log"), "utf8")).toBe("up 1\nup 601\ndown 601\ndown 1\n");
    expect([existsSync(`${result.worktree}/vendor/notes`), repo.git("worktree", "list").split("\n").length]).toEqual([
      true,
      2,
    ]);
  });

  it.each([
    ["auto", "touch a", ["worktree"]],
    ["auto", "echo {} >package.json", ["preliminary", "clean_room"]],
    ["always", "touch a", ["preliminary", "clean_room"]],
    ["never", "touch a .env", ["worktree"]],
  ])("set to %s, after `%s`, leads to %j", async (cleanRoom, agent, expected) => {
    const { run, configure } = await yard({ files: ignoring });
    await configure({ cleanRoom, setup: ["mkdir -p vendor/a; touch vendor/a/code"] });
    expect(kinds((await run({ agent })).receipts)).toEqual(expected);
  });
});

describe("quick checks", () => {
  it("get the changed paths and drive the fixer, and the full set gates delivery", async () => {
    const { box, run, configure } = await yard();
    await configure({ quickChecks: [`echo "$RAILYARD_CHANGED_PATHS" >${box.file("paths")}; test -f b`] });
    const result = await run({
      agent: "rm -f README.md; test -f b && touch c; test -f a && touch b; touch a 'with space'",
      checks: ["test -f c"],
    });
    expect(trail(result).filter((step) => step.startsWith("verify"))).toEqual([
      "verify:failed",
      "verify:failed",
      "verify:passed",
    ]);
    expect(kinds(result.receipts)).toEqual(["quick", "quick", "worktree", "quick", "worktree"]);
    expect(readFileSync(box.file("paths"), "utf8")).toBe("a\nb\nc\nwith space\n");
  });

  it("do not block work that the fixer leaves as it is, and that passes the full set", async () => {
    const { run, configure } = await yard();
    await configure({ quickChecks: ["false"] });
    const result = await run({ agent: "touch a" });
    expect([result.status, kinds(result.receipts)]).toEqual(["succeeded", ["quick", "worktree"]]);
  });
});

it("leaves no fresh checkout, and no proof, when the server is killed in the clean room and the run is then cancelled", async () => {
  const box = scratch();
  const repo = box.repository();
  const cli = cliIn(box, repo.path);
  const [reached, never] = [box.gate("reached"), box.gate("never")];
  repo.commit({
    "railyard.yaml": `cleanRoom: always\nonInterruption: ask\nteardown: ['echo $RAILYARD_SLOT >>${box.file("down")}']\n`,
  });
  const check = `test $RAILYARD_SLOT = 1 || { ${reached.wait}; ${never.wait}; }`;
  const [{ runId }] = (await cli(["run", "Add a", ...freestyle("touch a", check), "--detach", "--json"])).json.runs;
  await reached.open();
  process.kill(cli.server().pid, "SIGKILL");
  expect((await cli(["cancel", runId, "--json"])).json.runs).toMatchObject([
    { status: "cancelled", verifiedTree: null },
  ]);
  expect([readdirSync(box.file("data/worktrees")), readFileSync(box.file("down"), "utf8")]).toEqual([
    [runId],
    "601\n1\n",
  ]);
});
