import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { done, rejection, review, script } from "../support/replies.ts";
import { roles, trail, warningCodes, yard } from "../support/yard.ts";

const agent = "echo hello >hello.txt";

describe("honest success", () => {
  it("commits uncommitted work, and the commit's own tree has the receipt", async () => {
    const { repo, run } = await yard();
    const result = await run({ agent, checks: ["grep hello hello.txt"] });
    expect(result).toMatchObject({ status: "succeeded", decision: "on_review", branch: "feat/1-add-a-greeting" });
    expect(repo.git("rev-parse", result.branch)).toBe(result.commit);
    expect(repo.treeOf(result.commit)).toBe(result.verifiedTree);
    expect(result.receipts).toMatchObject([
      {
        tree: result.verifiedTree,
        stable: true,
        checks: [{ run: "grep hello hello.txt", exitCode: 0, output: "hello" }],
      },
    ]);
    expect(result.cost).toEqual({ kind: "unknown", usd: null });
  });

  it("stops as no changes, with no review, when the agent only claims success", async () => {
    const { run } = await yard();
    const result = await run({ script: script({ developer: [{ reply: done("All tests pass!") }] }) });
    expect(result).toMatchObject({ status: "failed", reason: "no_changes", decision: "no_changes", commit: null });
    expect(roles(result)).toEqual(["architect", "developer"]);
  });

  it("fails after the fixer's attempts, whatever the agent says, and keeps the work", async () => {
    const { repo, run } = await yard();
    const result = await run({ agent: `echo x >>tries; echo "VERIFICATION: PASS"`, checks: ["echo broken; exit 3"] });
    expect(result).toMatchObject({
      reason: "checks_failed",
      decision: "implementation_failed",
      commit: null,
      verifiedTree: null,
    });
    expect(roles(result)).toEqual(["developer", "fixer", "fixer", "fixer"]);
    expect(repo.git("show", `${result.snapshot}:tries`)).toBe("x\nx\nx\nx");
    expect(repo.git("rev-parse", result.branch)).toBe(repo.git("rev-parse", "main"));
  });

  it("checks a fix made by hand before it pays the fixer again", async () => {
    const { box, run, resume, configure } = await yard();
    await configure({ maxAttempts: 1 });
    const failed = await run({ agent, checks: ["test -f by-hand"] });
    box.at(failed.worktree).write({ "by-hand": "" });
    expect(await resume(failed)).toMatchObject({ status: "succeeded", calls: failed.calls });
  });

  it("gives the fixer the failing part of a long output", async () => {
    const { box, run } = await yard();
    await run({
      agent: `cat >${box.file("$RAILYARD_ROLE")}; touch $RAILYARD_ROLE`,
      checks: [
        "test -f fixer || { seq 20000; echo 'not ok 7 - adds'; echo '  expected 4, got 5'; seq 20000; exit 1; }",
      ],
    });
    const prompt = readFileSync(box.file("fixer"), "utf8");
    expect(prompt).toContain("not ok 7 - adds\n  expected 4, got 5");
    expect(prompt.length).toBeLessThan(20_000);
  });

  it("runs the checks again after a fix that a review asked for", async () => {
    const { repo, run } = await yard();
    const result = await run({
      checks: ["grep hello hello.txt"],
      script: script({
        reviewer: [{ reply: rejection() }, { reply: review() }],
        fixer: [{ files: { "hello.txt": "broken\n" } }, { files: { "hello.txt": "hello, please\n" } }],
      }),
    });
    expect(trail(result).slice(5)).toEqual([
      "reviewer:rejected",
      "fixer:done",
      "verify:failed",
      "fixer:done",
      "verify:passed",
      "commit:committed",
      "reviewer:approved",
      "archive:done",
    ]);
    expect(repo.treeOf(result.commit)).toBe(result.verifiedTree);
    expect(repo.git("show", `${result.commit}:hello.txt`)).toBe("hello, please");
    expect(repo.git("rev-list", "--count", `main..${result.branch}`)).toBe("1");
  });

  it("labels work in a project without checks as unverified", async () => {
    const { run } = await yard();
    const result = await run({ agent, checks: null });
    expect(result).toMatchObject({ status: "succeeded", commit: expect.any(String), verifiedTree: null });
    expect(warningCodes(result)).toEqual(["unverified"]);
  });

  it("counts a check that runs out of time as failed, even if it then exits 0", async () => {
    const { run, configure } = await yard();
    await configure({ maxAttempts: 1 });
    const result = await run({
      agent,
      checks: [{ run: "trap 'exit 0' TERM; sleep 600 & wait", timeoutMinutes: 0.003 }],
    });
    expect(result).toMatchObject({ reason: "checks_failed", checks: [{ timedOut: true }] });
  });
});

describe("hooks and signing", () => {
  it("sends a hook's refusal for repair, and never commits past it", async () => {
    const { box, repo, run } = await yard();
    repo.write({ ".git/hooks/pre-commit": "#!/bin/sh\necho 'no licence header'; exit 1\n" });
    const result = await run({ agent: `cat >${box.file("$RAILYARD_ROLE")}; ${agent}` });
    expect(result).toMatchObject({ status: "failed", reason: "hook_rejected", commit: null });
    expect(result.message).toContain("no licence header");
    expect(readFileSync(box.file("fixer"), "utf8")).toContain("no licence header");
    expect(repo.git("rev-parse", result.branch)).toBe(repo.git("rev-parse", "main"));
    expect(repo.git("show", `${result.snapshot}:hello.txt`)).toBe("hello");
  });

  it.each([
    ["stages it", "git add hello.txt"],
    ["leaves it unstaged", "true"],
    ["refuses the commit once", "exit 1"],
  ])("verifies again when a hook formats the code and %s, and reviews only the result", async (_, then) => {
    const { repo, run } = await yard();
    repo.write({
      ".git/hooks/pre-commit": `#!/bin/sh\ngrep -q HELLO hello.txt || { echo HELLO >hello.txt; ${then}; }\n`,
    });
    const result = await run({ script: script() });
    expect(repo.git("show", `${result.commit}:hello.txt`)).toBe("HELLO");
    expect(result.receipts.map(({ tree }) => tree)).toEqual([expect.any(String), repo.treeOf(result.commit)]);
    expect(roles(result)).toEqual(["architect", "developer", "reviewer"]);
  });

  it("does not deliver what a hook broke", async () => {
    const { repo, run, configure } = await yard();
    await configure({ maxAttempts: 1 });
    repo.write({ ".git/hooks/pre-commit": "#!/bin/sh\necho broken >hello.txt; git add hello.txt\n" });
    const result = await run({ agent, checks: ["grep hello hello.txt"] });
    expect(result).toMatchObject({ status: "failed", commit: null });
    expect(repo.git("rev-parse", result.branch)).toBe(repo.git("rev-parse", "main"));
  });

  it("stops when a hook changes the tree every time", async () => {
    const { repo, run } = await yard();
    repo.write({ ".git/hooks/pre-commit": "#!/bin/sh\necho x >>hello.txt; git add hello.txt\n" });
    const result = await run({ agent });
    expect(result).toMatchObject({ reason: "tree_unstable", commit: null, receipts: [{}, {}] });
  });

  it("keeps the message as a commit-msg hook left it", async () => {
    const { repo, run } = await yard();
    repo.write({ ".git/hooks/commit-msg": '#!/bin/sh\necho "Change-Id: I1" >>"$1"\n' });
    const result = await run({ agent, specs: ["# Greet `$(whoami)` politely"] });
    expect(repo.git("log", "-1", "--format=%B", result.commit)).toBe(
      `Greet \`$(whoami)\` politely\n\nRailyard-Spec: 1\nRailyard-Run: ${result.runId}\nChange-Id: I1`,
    );
  });

  it("runs hooks that live in an ignored folder, even if the agent removes it, one commit at a time", async () => {
    const { box, repo, runAll } = await yard();
    const log = box.file("hooks");
    repo.write({
      ".husky/_/.gitignore": "*",
      ".husky/_/pre-commit": `#!/bin/sh\necho in >>${log}; node -e 0; echo out >>${log}\n`,
    });
    repo.git("config", "core.hooksPath", ".husky/_");
    const runs = await runAll({ specs: ["One", "Two", "Three"], agent: `rm -r .husky; ${agent}`, parallel: 3 });
    expect(readFileSync(log, "utf8")).toBe("in\nout\n".repeat(3));
    for (const { commit } of runs) expect(repo.filesIn(commit)).toEqual(["README.md", "hello.txt"]);
  });

  it("does not let an agent switch the hooks off", async () => {
    const { repo, run } = await yard();
    repo.write({ ".git/hooks/pre-commit": "#!/bin/sh\nexit 1\n" });
    expect(await run({ agent: `git config core.hooksPath /dev/null; ${agent}` })).toMatchObject({
      reason: "hook_rejected",
    });
  });

  it("gives up on a signer that hangs, commits nothing unsigned, and retries without paying again", async () => {
    const { box, repo, run, resume, configure } = await yard();
    await configure({ signingTimeoutMinutes: 0.02 });
    box.at(box.bin).write({ signer: "#!/bin/sh\nexec sleep 600\n" });
    repo.write({ ".git/hooks/pre-commit": "#!/bin/sh\n" });
    repo.sh("git config commit.gpgsign true; git config gpg.program signer");
    const failed = await run({ agent });
    expect(failed).toMatchObject({ status: "failed", reason: "signing_failed", commit: null });
    expect(failed.next).toContain(`railyard resume ${failed.runId}`);
    expect(repo.git("rev-parse", failed.branch)).toBe(repo.git("rev-parse", "main"));

    const signature = "-----BEGIN PGP SIGNATURE-----\n\nstub\n-----END PGP SIGNATURE-----";
    box
      .at(box.bin)
      .write({ signer: `#!/bin/sh\ncat >/dev/null; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2; echo "${signature}"\n` });
    const result = await resume(failed);
    expect(repo.git("cat-file", "commit", result.commit)).toContain("gpgsig -----BEGIN PGP SIGNATURE");
    expect([result.calls.length, result.receipts.length]).toEqual([1, 1]);
  });
});

describe("what a tree id would miss", () => {
  it.each(["--skip-worktree", "--assume-unchanged"])("sees an edit hidden by %s", async (flag) => {
    const { repo, run } = await yard({ files: { "code.txt": "fail\n" } });
    const result = await run({
      agent: `git update-index ${flag} code.txt; echo pass >code.txt`,
      checks: ["grep pass code.txt"],
    });
    expect(repo.git("show", `${result.commit}:code.txt`)).toBe("pass");
  });

  it.each([
    ["nested_repository", "mkdir lib; cd lib; git init -q; echo pass >code"],
    ["nested_repository", "mkdir lib; cd lib; git init -q; echo pass >code; git add .; git commit -qm x"],
    ["machine_link", 'mkdir lib; echo pass >"$TMPDIR/code"; ln -s "$TMPDIR/code" lib/code'],
  ])("refuses a receipt for a %s, and still snapshots the rest", async (reason, cheat) => {
    const { repo, run, configure } = await yard();
    await configure({ maxAttempts: 1 });
    const result = await run({ agent: `${agent}; test -e lib || { ${cheat}; }`, checks: ["grep pass lib/code"] });
    expect(result).toMatchObject({ status: "failed", reason, receipts: [] });
    expect(repo.git("show", `${result.snapshot}:hello.txt`)).toBe("hello");
    expect(readFileSync(join(result.worktree, "lib/code"), "utf8")).toBe("pass\n");
  });

  it("delivers deletions, modes, odd names and a file that became a folder", async () => {
    const { repo, run } = await yard({ files: { gone: "", tool: "", thing: "", "dir/a": "" } });
    const result = await run({
      agent: `rm -r gone thing dir; chmod +x tool; mkdir thing; touch thing/a dir ./--flag 'é ü*' "$(printf 'new\\nline')"`,
    });
    const changed = repo.git(
      "-c",
      "core.quotePath=false",
      "diff",
      "--name-status",
      "--no-renames",
      "main",
      result.commit,
    );
    expect(changed.split("\n")).toEqual([
      "A\t--flag",
      "A\tdir",
      "D\tdir/a",
      "D\tgone",
      'A\t"new\\nline"',
      "D\tthing",
      "A\tthing/a",
      "M\ttool",
      "A\té ü*",
    ]);
  });
});

describe("checks that write files", () => {
  it("settles without the report in the commit, also when the fixer makes it again", async () => {
    const { repo, run } = await yard();
    const report = "node -p 'Math.random()' >junit.xml";
    const result = await run({
      agent: `touch $RAILYARD_ROLE; test $RAILYARD_ROLE = developer || ${report}`,
      checks: [`${report}; test -f fixer`],
    });
    expect(repo.filesIn(result.commit)).toEqual(["README.md", "developer", "fixer"]);
    expect(result.receipts.map(({ stable }) => stable)).toEqual([true, false, true]);
  });

  it("delivers a file that a check once made, if the fixer then writes its own", async () => {
    const { repo, run } = await yard();
    const result = await run({
      agent: "touch a; test $RAILYARD_ROLE = developer || echo golden >snapshot",
      checks: ["test -f snapshot || echo auto >snapshot; grep golden snapshot"],
    });
    expect(repo.git("show", `${result.commit}:snapshot`)).toBe("golden");
  });

  it("verifies code that a check has fixed as it now stands", async () => {
    const { repo, run } = await yard();
    const result = await run({ agent: "echo bug >code.txt", checks: ["echo fixed >code.txt"] });
    expect(repo.git("show", `${result.commit}:code.txt`)).toBe("fixed");
    expect(result.receipts).toMatchObject([{ stable: false }, { stable: true, tree: repo.treeOf(result.commit) }]);
  });

  it("stops when they change a tracked file every time", async () => {
    const { run } = await yard();
    const result = await run({ agent, checks: ["echo x >>README.md"] });
    expect(result).toMatchObject({
      reason: "tree_unstable",
      commit: null,
      message: expect.stringContaining("README.md"),
    });
    expect(roles(result)).toEqual(["developer"]);
  });
});

it("gives four parallel runs whose suite uses one fixed port each their own true result", async () => {
  const probe = createServer();
  await new Promise((resolve) => probe.listen(0, "127.0.0.1", resolve));
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  // Like many real suites, it carries on against whichever server has the port.
  const suite = `
    const http = require("node:http");
    const mine = require("node:fs").readFileSync("answer", "utf8");
    const ask = async () => {
      let text;
      for (let i = 0; i < 30; i++) text = await (await fetch("http://127.0.0.1:${port}")).text();
      process.exit(text.includes("good") ? 0 : 1);
    };
    http.createServer((_, response) => response.end(mine)).on("error", ask).listen(${port}, "127.0.0.1", ask);`;
  const { runAll, configure } = await yard({ files: { "suite.cjs": suite } });
  await configure({ maxAttempts: 1 });
  const runs = await runAll({
    specs: ["Be good 1", "Be bad 2", "Be good 3", "Be bad 4"],
    agent: "grep '^# Be' >answer",
    checks: ["node suite.cjs"],
  });
  expect(runs.map(({ status }) => status)).toEqual(["succeeded", "failed", "succeeded", "failed"]);
  const spans = runs.flatMap(({ steps }) => steps.filter(({ stepId }) => stepId === "verify"));
  spans.sort((a, b) => a.startedAt.localeCompare(b.startedAt));
  expect(spans.slice(1).every((span, index) => span.startedAt >= spans[index].endedAt)).toBe(true);
});
