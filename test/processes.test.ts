import { spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { isRunning } from "./support/scratch.ts";
import { drive, openRailyard, roles, yard } from "./support/yard.ts";

/** Starts one child that ignores SIGTERM and one in a session of its own, and prints their ids once both are up. */
const strays = `
  const { spawn } = require("node:child_process");
  const stubborn = "trap '' TERM; echo up; exec sleep 600";
  const children = [false, true].map((detached) => spawn("sh", ["-c", stubborn], { detached, stdio: ["ignore", "pipe", "ignore"] }));
  Promise.all(children.map((child) => require("node:events").once(child.stdout, "data"))).then(() => {
    console.log("strays", ...children.map((child) => child.pid));
    process.exit();
  });`;
const files = { "strays.cjs": strays };
const pidsIn = (line) => line.split(" ").slice(1).map(Number);

describe("no process is left", () => {
  it("after a cancel, which keeps the work and spares other processes", async () => {
    const { box, repo, railyard, address, start, logged, resume } = await yard({ files });
    const bystander = spawn("sleep", ["600"], { env: box.env, detached: true });
    onTestFinished(() => void bystander.kill());
    const run = await start({ agent: "test -f half || { echo half >half; node strays.cjs; sleep 600; }" });
    const pids = pidsIn(await logged(run, /^strays/));
    expect(pids.map(isRunning)).toEqual([true, true]);

    const cancelled = await railyard.cancelRun(address(run));
    expect(cancelled).toMatchObject({
      status: "cancelled",
      decision: "implementation_failed",
      cost: { kind: "unknown" },
    });
    expect([...pids, bystander.pid].map(isRunning)).toEqual([false, false, true]);
    expect(repo.git("show", `${cancelled.snapshot}:half`)).toBe("half");
    await expect(railyard.cancelRun(address(run))).rejects.toMatchObject({ code: "runtime_not_active" });
    expect(await resume(run)).toMatchObject({
      status: "succeeded",
      calls: [{ status: "interrupted" }, { status: "completed" }],
    });
  });

  it.each([
    ["an agent", { agent: "touch a; node strays.cjs" }],
    ["a check", { agent: "touch a", checks: ["node strays.cjs"] }],
  ])("after %s exits normally", async (_, options) => {
    const { run, logged } = await yard({ files });
    const result = await run(options);
    expect(result.status).toBe("succeeded");
    expect(pidsIn(await logged(result, /^strays/)).map(isRunning)).toEqual([false, false]);
  });

  it("after a time-out", async () => {
    const { repo, run, logged, configure } = await yard();
    await configure({ agentTimeoutMinutes: 0.02 });
    const result = await run({ agent: "touch half; trap '' TERM; sleep 600 & echo strays $$ $!; wait" });
    expect(result).toMatchObject({ reason: "agent_timeout", calls: [{ status: "interrupted", microUsd: null }] });
    expect(pidsIn(await logged(result, /^strays/)).map(isRunning)).toEqual([false, false]);
    expect(repo.filesIn(result.snapshot)).toContain("half");
  });

  it("after close, and the run goes on in the next process without repeating a finished step", async () => {
    const { box, repo, railyard, start, logged } = await yard();
    const check = `test -f ${box.file("again")} || { echo strays $$; sleep 600; }`;
    const run = await start({ agent: "touch a", checks: [check] });
    const pids = pidsIn(await logged(run, /^strays/));
    await railyard.close();
    expect(pids.map(isRunning)).toEqual([false]);

    box.at(box.root).write({ again: "" });
    const next = await drive(await openRailyard(box), repo);
    const result = await next.settled(run);
    expect([result.status, ...roles(result)]).toEqual(["succeeded", "developer"]);
  });
});

it("takes queued runs by priority, and cancels one that has not started", async () => {
  const { box, railyard, address, start, startAll, logged, settled } = await yard();
  const gate = box.gate();
  const first = await start({ agent: `echo waiting; ${gate.wait}; touch a`, parallel: 1 });
  await logged(first, /waiting/);
  const specs = ["low", "medium", "critical", "high"].map(
    (priority) => `---\npriority: ${priority}\n---\n# Is ${priority}`,
  );
  const queued = await startAll({ specs, agent: `grep '^# Is' | tee a >>${box.file("order")}`, parallel: 1 });
  expect(queued.map(({ status }) => status)).toEqual(["queued", "queued", "queued", "queued"]);
  expect(await railyard.cancelRun(address(queued[1]))).toMatchObject({
    status: "cancelled",
    worktree: null,
    steps: [],
  });
  await gate.open();
  await Promise.all(queued.map(settled));
  expect(readFileSync(box.file("order"), "utf8")).toBe("# Is critical\n# Is high\n# Is low\n");
});

it("delivers a 300 KB spec with quotes and $() intact, and runs none of it", async () => {
  const { box, run } = await yard();
  const body = `"double" 'single' $(touch pwned) \`touch pwned\` {{plan}} $& \\ é\n`.repeat(5000).trim();
  const result = await run({ specs: [`# Big\n\n${body}`], agent: `cat >${box.file("prompt")}; touch a` });
  expect(body.length).toBeGreaterThan(300_000);
  expect(readFileSync(box.file("prompt"), "utf8").includes(body)).toBe(true);
  expect(readdirSync(result.worktree).toSorted()).toEqual([".git", "README.md", "a"]);
});

describe("variables", () => {
  const env = {
    SERVER_SECRET: "s3cret",
    DATABASE_URL: "db-s3cret",
    ANTHROPIC_API_KEY: "key-s3cret",
    SSH_AUTH_SOCK: "/sock",
  };
  const list = (box, name) => `env >${box.file(name)}`;
  const seen = (box, name) =>
    readFileSync(box.file(name), "utf8")
      .match(/^(SERVER_SECRET|DATABASE_URL|ANTHROPIC_\w+|SSH_AUTH_SOCK|RAILYARD_HOME|AGENT_KEY)(?==)/gm)
      ?.toSorted() ?? [];

  it("reach neither agents nor checks from the server's environment or a copied .env", async () => {
    const { box, repo, run } = await yard({ env, files: { ".gitignore": ".env", ".worktreeinclude": ".env" } });
    repo.write({ ".env": "ANTHROPIC_API_KEY=from-file\n" });
    await run({ agent: `${list(box, "agent")}; touch a`, checks: [list(box, "check")] });
    expect([seen(box, "agent"), seen(box, "check")]).toEqual([[], []]);
  });

  it("are passed when declared, are named in the receipt, and are never stored", async () => {
    const { box, railyard, run, configure } = await yard({ env: { ...env, AGENT_KEY: "a" } });
    await configure({ variables: ["DATABASE_URL"], agentVariables: ["AGENT_KEY"] });
    const result = await run({ agent: `${list(box, "agent")}; touch a`, checks: [list(box, "check")] });
    expect([seen(box, "agent"), seen(box, "check")]).toEqual([["AGENT_KEY", "DATABASE_URL"], ["DATABASE_URL"]]);
    expect(result.receipts[0].variables).toEqual({ DATABASE_URL: expect.stringMatching(/^[0-9a-f]{64}$/) });
    await railyard.close();
    const stored = readdirSync(box.file("data"), { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    expect(stored.filter((entry) => readFileSync(join(entry.parentPath, entry.name)).includes("s3cret"))).toEqual([]);
  });

  it("come from the caller, not from the server, when a launch carries them", async () => {
    const { box, run, configure } = await yard({ env });
    await configure({ variables: ["DATABASE_URL", "AGENT_KEY"] });
    const { DATABASE_URL: _, ...caller } = box.env;
    await run({ agent: `${list(box, "agent")}; touch a`, env: { ...caller, AGENT_KEY: "a" } });
    expect(seen(box, "agent")).toEqual(["AGENT_KEY"]);
  });

  it("hold a queued run after a restart, until someone brings them again", async () => {
    const { box, repo, railyard, startAll, logged, configure } = await yard({ env });
    await configure({ variables: ["DATABASE_URL"] });
    const agent = `test -f ${box.file("again")} || { echo waiting; sleep 600; }; echo $DATABASE_URL >url`;
    const [first, second] = await startAll({ specs: ["One", "Two"], agent, parallel: 1 });
    await logged(first, /waiting/);
    await railyard.close();
    box.at(box.root).write({ again: "" });
    const next = await drive(await openRailyard(box, { env: { ...box.env, DATABASE_URL: "another" } }), repo);
    expect(await next.settled(second)).toMatchObject({
      status: "waiting",
      reason: "interrupted",
      message: expect.stringContaining("without DATABASE_URL"),
      calls: [],
    });
    expect(repo.git("show", `${(await next.resume(second, { env: box.env })).commit}:url`)).toBe("db-s3cret");
  });
});

it("refuses to launch when a sandbox is required and there is none", async () => {
  const { start } = await yard();
  await expect(start({ agent: "touch a", sandbox: "required" })).rejects.toMatchObject({ code: "sandbox_unavailable" });
});
