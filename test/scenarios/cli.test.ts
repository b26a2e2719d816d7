import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { cliIn, freestyle } from "../support/cli.ts";
import { plan, review } from "../support/replies.ts";
import { isRunning, scratch } from "../support/scratch.ts";

function machine(files) {
  const box = scratch();
  const repo = box.repository(files);
  return { box, repo, cli: cliIn(box, repo.path) };
}

it("runs files, words and numbers, and lists the results", async () => {
  const { box, repo, cli } = machine({ "src/a": "" });
  writeFileSync(
    box.file("spec.md"),
    Buffer.from("\uFEFF# Café \u001b[2Jmenu\r\n\r\n## Acceptance criteria\r\n- Tasty\r\n", "utf16le"),
  );
  const agent = "grep -q Tasty && touch menu; printf 'said \\033]0;title\\007it\\n'";
  const first = await cli(["run", box.file("spec.md"), "do nothing", ...freestyle(agent, "test -f menu")], {
    cwd: `${repo.path}/src`,
  });
  expect(first.code).toBe(1);
  expect(first.stdout).toMatch(
    /#1 Café menu {2}verified\n.*\n {2}Branch {3}feat\/1-cafe-menu at \w+\n.*\n.*✓ test -f menu.*\n {2}Cost {5}unknown.*\n {2}Next/,
  );
  expect(first.stdout).toContain("#2 do nothing  failed: no_changes");

  const second = await cli(["run", "2", "--json", "--repo", repo.path, ...freestyle("touch b")], { cwd: box.root });
  expect(second.code).toBe(0);
  const { runs } = (await cli(["runs", "--json"])).json;
  expect(runs).toHaveLength(3);
  expect(runs[0]).toEqual(second.json.runs[0]);
  expect(Object.keys(runs[0]).slice(0, 12).join()).toBe(
    "runId,projectId,status,reason,deliveryId,decision,branch,commit,verifiedTree,worktree,warnings,cost",
  );
  expect((await cli(["specs", "--json"])).json.specs).toMatchObject([
    {
      id: 1,
      title: "Café menu",
      status: "on_review",
      priority: "medium",
      labels: [],
      criteria: [{ id: "AC1", text: "Tasty" }],
    },
    { id: 2, status: "on_review" },
  ]);
  const logs = await cli(["logs", runs[2].runId]);
  expect(logs.stdout).toContain("said it\n");
  expect(first.stdout + first.stderr + logs.stdout).not.toContain("\u001b");
});

it("answers a wrong call with 64, and starts no server for it", async () => {
  const { box, cli } = machine();
  const calls = [
    ["run"],
    ["run", "spec.md"],
    ["run", "docs/spec"],
    ["run", "."],
    ["run", "fix", "the", "bug"],
    ["run", "a b", "--parallel", "0"],
    ["run", "a b", "--max-cost", "lots"],
    ["nonsense"],
  ];
  for (const args of calls)
    expect(await cli([...args, "--json"])).toMatchObject({ code: 64, json: { error: "invalid_request" } });
  expect(existsSync(box.env.RAILYARD_HOME)).toBe(false);
});

it("refuses a folder without git with 1, and says how to fix it", async () => {
  const { box, cli } = machine();
  const { code, stderr, json } = await cli(["run", "a b", "--json", ...freestyle("true")], { cwd: box.env.HOME });
  expect([code, json.error]).toEqual([1, "not_a_repository"]);
  expect(stderr).toContain("git init");
});

it("exits with 2 for a question and for an approval, which `answer` settles", async () => {
  const { box, cli } = machine();
  const replies = {
    unsure: plan({ confidence: "low", question: "Tabs?" }),
    architect: plan(),
    developer: {},
    reviewer: review(),
  };
  for (const [name, reply] of Object.entries(replies)) writeFileSync(box.file(name), JSON.stringify(reply));
  const agent = `cd ${box.root}; grep -q 'Answer: use tabs' || exec cat unsure; cat $RAILYARD_ROLE; test $RAILYARD_ACCESS = read || touch $OLDPWD/a`;
  await cli(["config", "set", "approvalBeforeArchive", "true"]);
  const asked = await cli(["run", "a b", "--agent-command", agent, "--check", "true", "--json"]);
  const { runId } = asked.json.runs[0];
  expect(asked).toMatchObject({ code: 2, stderr: expect.stringContaining(`railyard answer ${runId}`) });
  await cli(["stop"]);
  expect(await cli(["answer", runId, "use", "tabs", "--json"])).toMatchObject({
    code: 2,
    json: { runs: [{ reason: "approval" }] },
  });
  expect(await cli(["answer", runId, "--approve", "--json"])).toMatchObject({
    code: 0,
    json: { runs: [{ status: "succeeded" }] },
  });
});

it("detaches, follows the log, and cancels, by command and by Ctrl-C", async () => {
  const { cli } = machine();
  const agent = freestyle("echo agent is $$; sleep 600");
  const { runId } = (await cli(["run", "a b", "--detach", "--json", ...agent])).json.runs[0];
  const following = cli.launch(["logs", runId, "--follow"]);
  const [, pid] = await following.printed(/agent is (\d+)/);
  expect(await cli(["cancel", runId, "--json"])).toMatchObject({ code: 0, json: { runs: [{ status: "cancelled" }] } });
  expect([(await following.finished).code, isRunning(Number(pid))]).toEqual([0, false]);

  const attached = cli.launch(["run", "c d", "--json", ...agent]);
  await attached.printed(/… developer/);
  attached.child.kill("SIGINT");
  expect(await attached.finished).toMatchObject({ code: 1, json: { runs: [{ status: "cancelled" }] } });
});

describe("the server", () => {
  it("is started once by four commands that find a stale server.json", async () => {
    const { box, cli } = machine();
    box.at(box.root).write({ "data/server.json": JSON.stringify({ pid: process.pid, url: "http://127.0.0.1:1" }) });
    const results = await Promise.all(
      [1, 2, 3, 4].map((n) => cli(["run", `task ${n}`, "--json", ...freestyle("touch a")])),
    );
    expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
    expect(readFileSync(box.file("data/server.log"), "utf8").match(/is serving/g)).toHaveLength(1);

    const { pid } = cli.server();
    expect(await cli(["serve", "--port", "0"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`pid ${pid}`),
    });
    await cli(["stop"]);
    expect([isRunning(pid), existsSync(box.file("data/server.json"))]).toEqual([false, false]);
  });

  it("of another version is replaced when idle, and left alone when busy", async () => {
    const { box, repo, cli } = machine();
    const root = fileURLToPath(new URL("../..", import.meta.url));
    cpSync(`${root}/dist`, box.file("other"), { recursive: true });
    symlinkSync(`${root}/node_modules`, box.file("node_modules"));
    const build = readFileSync(`${root}/dist/.built`, "utf8");
    for (const name of readdirSync(box.file("other")).filter((entry) => /\.[cm]js$/.test(entry)))
      writeFileSync(
        box.file(`other/${name}`),
        readFileSync(box.file(`other/${name}`), "utf8").replaceAll(build, "other"),
      );
    const other = cliIn(box, repo.path, box.file("other/cli.mjs"));

    const { runId } = (await cli(["run", "a b", "--detach", "--json", ...freestyle("sleep 600")])).json.runs[0];
    const { pid } = cli.server();
    expect(await other(["runs", "--json"])).toMatchObject({ code: 1, json: { error: "version_mismatch" } });
    await cli(["cancel", runId]);
    expect(await other(["runs", "--json"])).toMatchObject({ code: 0, json: { runs: [{ runId }] } });
    expect(isRunning(pid)).toBe(false);
  });
});

describe("Claude Code's preflight", () => {
  /** A script such as npm installs. It notes its variables, and writes one file. */
  const stub = (box) => `#!/usr/bin/env node
    const fs = require("node:fs");
    if (process.argv[2] === "--version") console.log("9.9.9 (Claude Code)");
    else if (process.argv[2] === "auth") console.log('{"loggedIn":true,"authMethod":"claude.ai"}');
    else {
      fs.writeFileSync("${box.file("seen")}", JSON.stringify({ env: process.env }));
      fs.writeFileSync("a", "");
      console.log('{"type":"result","subtype":"success","is_error":false,"total_cost_usd":0.25}');
    }`;
  const args = ["run", "a b", "--loop", "freestyle", "--check", "true", "--json"];

  it("names a program that is not on the PATH, or whose node is not, and a path setting fixes both", async () => {
    const { box, cli } = machine();
    box.at(box.root).write({ "nvm/claude": stub(box) });
    box.at(box.root).sh("mv bin/node nvm/node");
    const missing = await cli(args);
    expect([missing.code, missing.json.error]).toEqual([1, "provider_unavailable"]);
    expect(missing.stderr).toMatch(/not on the PATH.*providers\.claude\.path/);
    symlinkSync(box.file("nvm/claude"), box.file("bin/claude"));
    expect(await cli(["doctor"])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/✗ claude .*node.*providers\.claude\.path/),
    });

    await cli(["config", "set", "--global", "providers.claude.path", box.file("nvm/claude")]);
    expect(await cli(["doctor"])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("9.9.9 (Claude Code), on a subscription"),
    });
    expect(await cli(args)).toMatchObject({ code: 0, json: { runs: [{ cost: { kind: "reported", usd: 0.25 } }] } });
  });

  it("shows who pays, by the variables of the shell that launched and not of the one that started the server", async () => {
    const { box, cli } = machine();
    box.at(box.bin).write({ claude: stub(box) });
    const key = { ANTHROPIC_API_KEY: "made-up", OTHER_SECRET: "x" };
    async function launch(env) {
      const { json, stderr } = await cli(args, { env });
      const seen = JSON.parse(readFileSync(box.file("seen"), "utf8")).env;
      return [
        json.runs[0].billing,
        /billed to an API account|on a subscription/.exec(stderr)[0],
        seen.ANTHROPIC_API_KEY,
        seen.OTHER_SECRET,
      ];
    }
    expect(await launch(key)).toEqual(["api", "billed to an API account", "made-up", undefined]);
    expect(await launch({})).toEqual(["subscription", "on a subscription", undefined, undefined]);
    await cli(["config", "set", "providers.claude.billing", "subscription"]);
    expect(await launch(key)).toEqual(["subscription", "on a subscription", undefined, undefined]);
  });
});

describe("init", () => {
  const files = {
    "check.sh": 'test -f installed && test -n "$DATABASE_URL" # not $UNUSED_TOKEN or $ANTHROPIC_API_KEY\n',
  };
  const env = { DATABASE_URL: "db", UNUSED_TOKEN: "t", ANTHROPIC_API_KEY: "k", UNMENTIONED: "u" };
  const commands = ["--setup", "touch installed", "--check", "sh check.sh", "--json"];

  it("proves the commands, finds the variables that they need, saves both and leaves no trace", async () => {
    const { box, repo, cli } = machine(files);
    const { code, json, stderr } = await cli(["init", ...commands], { env });
    expect([code, json.saved, json.variables]).toEqual([0, true, ["DATABASE_URL"]]);
    expect(stderr).not.toMatch(/ANTHROPIC|UNMENTIONED/);
    expect(repo.sh("git status --porcelain; git for-each-ref --format='%(refname)'; git worktree list | wc -l")).toBe(
      "refs/heads/main\n1",
    );
    expect(readdirSync(box.file("data/worktrees"))).toEqual([]);
    expect((await cli(["config"])).stdout).toMatch(/^checks +project +\[\{"run":"sh check.sh"\}\]$/m);
    expect((await cli(["run", "a b", "--loop", "freestyle", "--agent-command", "touch a"], { env })).code).toBe(0);
  });

  it("saves nothing that fails", async () => {
    const { cli } = machine(files);
    expect(await cli(["init", ...commands])).toMatchObject({ code: 1, json: { passed: false, saved: false } });
    expect((await cli(["config", "get", "checks", "--json"])).json).toEqual([]);
  });
});

it("config refuses a wrong name or value, and keeps what was there", async () => {
  const { cli } = machine();
  await cli(["config", "set", "maxAttempts", "5"]);
  for (const change of [
    ["maxAtempts", "1"],
    ["maxAttempts", "many"],
    ["providers.claude.pth", "/x"],
    ["provider", "nope"],
  ])
    expect((await cli(["config", "set", ...change])).code).toBe(1);
  expect((await cli(["config", "get", "maxAttempts"])).stdout).toBe("5\n");
  await cli(["config", "unset", "maxAttempts"]);
  expect((await cli(["config", "get", "maxAttempts"])).stdout).toBe("3\n");
});

it("reviews, revises, discards, restores and merges a delivery", async () => {
  const { repo, cli } = machine();
  const [run] = (
    await cli(["run", "Add a greeting", "--json", ...freestyle("grep -o 'on a.js:1' >>a.js; echo hi >>a.js")])
  ).json.runs;
  expect((await cli(["deliveries"])).stdout).toMatch(new RegExp(`${run.deliveryId} +on_review +verified`));
  expect((await cli(["review", run.runId])).stdout).toMatch(
    /no test file did[\s\S]*Verified by Railyard\n {2}✓ true[\s\S]*Accept .*\n.*local main/,
  );

  const { deliveryId } = (await cli(["revise", run.deliveryId, "--line", "a.js:1: Louder", "--json"])).json.runs[0];
  expect((await cli(["diff", deliveryId])).stdout).toMatch(/\+hi\n\+on a.js:1\n\+hi\n$/);
  expect(await cli(["decide", deliveryId, "discard", "--expect", "pr_draft", "--json"])).toMatchObject({
    code: 1,
    json: { error: "stale_decision" },
  });
  expect((await cli(["decide", deliveryId, "explode"])).code).toBe(64);
  await cli(["decide", deliveryId, "discard"]);

  const restored = (await cli(["restore", deliveryId, "--json"])).json.delivery.deliveryId;
  expect(await cli(["decide", restored, "accept"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--yes"),
  });
  expect(repo.filesIn("main")).toEqual(["README.md"]);
  expect(await cli(["decide", restored, "accept", "--yes", "--json"])).toMatchObject({
    code: 0,
    json: { decision: "merged" },
  });
  expect([repo.sh("ls"), (await cli(["clean", "--json"])).json.worktrees]).toEqual(["README.md\na.js", []]);
});
