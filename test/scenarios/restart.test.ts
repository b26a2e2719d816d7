import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { describe, expect, it, onTestFinished } from "vitest";
import { connect } from "../../apps/server/src/index.ts";
import { claudeStub, killAllIn, processesIn, STUB_TOOLS } from "../support/claude-stub.ts";
import { cliIn, freestyle } from "../support/cli.ts";
import { noise } from "../support/credentials.ts";
import { isRunning, scratch, writeFiles } from "../support/scratch.ts";
import { drive, roles, trail } from "../support/yard.ts";

const ONE_OF_EACH = ["architect", "developer", "fixer", "reviewer"];

/** The built server, which can be killed and started again, with a stub for Claude Code. */
async function machine(settings = {}) {
  const box = scratch({ tools: STUB_TOOLS });
  const repo = box.repository();
  const stub = claudeStub(box);
  const cli = cliIn(box, repo.path);
  onTestFinished(() => killAllIn(box.root));
  const m = {
    box,
    repo,
    stub,
    cli,
    async serve() {
      m.server = cli.launch(["serve", "--port", "0", "--no-open"], { cwd: box.root });
      const [url] = await m.server.printed(/http:\S+(?=\n)/);
      m.api = connect({ url, token: readFileSync(box.file("data/token"), "utf8") });
      Object.assign(m, await drive(m.api, repo));
    },
    async kill(signal = "SIGKILL") {
      m.server.child.kill(signal);
      await once(m.server.child, "exit");
    },
    /** Launches a run, and returns when this role is at work and will stay so. */
    async upTo(role) {
      stub.hold(role);
      const run = await m.start({ checks: ["check-greeting"] });
      await m.logged(run, new RegExp(`The ${role} is at work`));
      return run;
    },
    /** As in a power cut. */
    async killEverything() {
      await m.kill();
      killAllIn(box.file("data/worktrees"));
    },
    starts: () => stub.journal().filter(({ what }) => what === "start"),
    expectTidy() {
      expect(stub.journal().filter(({ what }) => what === "overlap")).toEqual([]);
      expect(processesIn(box.file("data/worktrees"))).toEqual([]);
    },
  };
  await m.serve();
  await m.configure(settings);
  return m;
}

/** The number of lines that match, once the run's log has that many or has ended. */
async function linesLogged({ api, address }, run, pattern, enough = Infinity) {
  let lines = 0;
  for await (const { text } of api.readLog({ ...address(run), follow: true }))
    if (pattern.test(text) && ++lines === enough) break;
  return lines;
}

describe("a killed server costs no tokens", () => {
  it.each(ONE_OF_EACH)("while the %s works on", async (role) => {
    const m = await machine();
    const run = await m.upTo(role);
    await m.kill();
    await m.serve();
    await m.logged(run, /picks up/);
    expect(isRunning(m.starts().at(-1).pid)).toBe(true);
    m.stub.release(role);
    const result = await m.settled(run);
    expect(result).toMatchObject({ status: "succeeded", warnings: [], cost: { usd: 0.04 } });
    expect([roles(result), m.starts().map((start) => start.role)]).toEqual([ONE_OF_EACH, ONE_OF_EACH]);
    m.expectTidy();
  });

  it("in the further turn that a message got", async () => {
    const m = await machine();
    const [first, further] = ["first", "further"].map(m.box.gate);
    const run = await m.start({
      agent: `if grep -q Hurry; then echo Further; ${further.wait}; echo Hurried; else touch a; echo First; ${first.wait}; fi`,
    });
    await m.logged(run, /^First/);
    expect((await m.cli(["steer", run.runId, "Hurry"])).stdout).toContain("gets it when its turn has ended");
    await m.kill();
    await first.open();
    await m.serve();
    await m.logged(run, /^Further/);
    await m.kill();
    await further.open();
    await m.serve();
    const result = await m.settled(run);
    expect(result.calls.map(({ status }) => status)).toEqual(["completed", "completed"]);
    expect([result.status, result.story[1].report]).toEqual(["succeeded", "Further\nHurried"]);
    expect((await m.cli(["steer", run.runId])).stdout).toBe("read by developer  Hurry\n");
  });

  it("and still finishes a step that it was asked to", async () => {
    const m = await machine();
    const run = await m.start({ agent: `trap '' TERM; touch half; echo Working; ${m.box.gate().wait}` });
    await m.logged(run, /^Working/);
    await m.api.finishStep(m.address(run));
    await m.kill();
    await m.serve();
    expect(await m.settled(run)).toMatchObject({ status: "succeeded", calls: [{ status: "interrupted" }] });
    const types = [];
    for await (const { type } of m.api.events({ after: 0 })) if (types.push(type) && type === "loop.ended") break;
    expect(types.filter((type) => type === "call.ended")).toHaveLength(1);
    m.expectTidy();
  });

  it("and masks what an agent printed meanwhile", async () => {
    const m = await machine();
    const password = noise("password", 12);
    m.repo.commit({ ".gitignore": ".env\n", ".worktreeinclude": ".env\n" });
    m.repo.write({ ".env": `DB_PASSWORD=${password}\n` });
    const gate = m.box.gate();
    const run = await m.start({ agent: `cat .env; ${gate.wait}; cat .env; touch done` });
    await m.logged(run, /DB_PASSWORD/);
    await m.kill();
    await gate.open();
    await m.serve();
    const result = await m.settled(run);
    expect([result.status, roles(result), await linesLogged(m, run, /^DB_PASSWORD=\[masked]$/)]).toEqual([
      "succeeded",
      ["developer"],
      2,
    ]);
    expect(m.repo.sh(`grep -rl ${password} ${m.box.file("data")}`)).toBe(`${result.worktree}/.env`);
  });

  it("during a check, whose processes and by-products go", async () => {
    const m = await machine();
    const run = await m.upTo("check");
    const before = processesIn(m.box.file("data/worktrees"));
    await m.kill();
    await m.serve();
    await linesLogged(m, run, /check is at work/, 2);
    expect(before.filter(isRunning)).toEqual([]);
    m.stub.release("check");
    const result = await m.settled(run);
    expect([roles(result), m.repo.filesIn(result.commit)]).toEqual([ONE_OF_EACH, ["README.md", "hello.txt"]]);
    expect(m.repo.git("show", `${result.commit}:README.md`)).toBe("Hello");
    expect(result.warnings.map(({ message }) => message).join()).toMatch(
      /report\.txt.*README\.md changed while the server was away/,
    );
    m.expectTidy();
  });
});

describe("where the agent died too", () => {
  it("its work is saved, and it goes on in its session", async () => {
    const m = await machine();
    const run = await m.upTo("developer");
    await m.killEverything();
    m.stub.release("developer");
    await m.serve();
    const result = await m.settled(run);
    expect(trail(result).slice(1, 4)).toEqual(["architect:planned", "developer:interrupted", "developer:done"]);
    expect(
      m
        .starts()
        .slice(1, 3)
        .map(({ session }) => session),
    ).toEqual(["fresh", "resumed"]);
    const saved = m.repo.git(
      "for-each-ref",
      "--format=%(refname)",
      `refs/railyard/snapshots/${run.runId}/3-developer*`,
    );
    expect(m.repo.git("show", `${saved}:hello.txt`)).toBe("helo");
    expect([result.status, result.calls[1]]).toMatchObject(["succeeded", { status: "interrupted", microUsd: null }]);
  });

  it.each(["No session found", "Prompt too long"])(
    "and its session answers %j, a fresh one gets the spec and a summary",
    async (words) => {
      const m = await machine();
      const run = await m.upTo("developer");
      await m.killEverything();
      m.stub.release("developer");
      m.stub.refuseSessions(words);
      await m.serve();
      expect((await m.settled(run)).status).toBe("succeeded");
      const tries = m.starts().filter(({ role }) => role === "developer");
      expect(tries.map(({ session }) => session)).toEqual(["fresh", "resumed", "fresh"]);
      expect(m.stub.promptOf(tries[2])).toMatch(/were stopped[\s\S]*hello\.txt[\s\S]*Add a greeting/);
    },
  );

  it("the run waits after the third time", async () => {
    const m = await machine();
    const run = await m.upTo("architect");
    for (const time of [1, 2, 3]) {
      await m.killEverything();
      await m.serve();
      if (time < 3) await linesLogged(m, run, /architect is at work/, time + 1);
    }
    expect(await m.settled(run)).toMatchObject({
      status: "waiting",
      reason: "interrupted",
      message: expect.stringContaining("3 times"),
    });
    m.stub.release("architect");
    expect((await m.resume(run)).status).toBe("succeeded");
  });

  it("the run waits at once if the project says ask, and a repair needs an acknowledgement", async () => {
    const m = await machine({ onInterruption: "ask" });
    const run = await m.upTo("developer");
    await m.killEverything();
    await m.serve();
    expect(await m.settled(run)).toMatchObject({ status: "waiting", reason: "interrupted" });
    expect((await m.cli(["diagnose", run.runId, "--json"])).json).toMatchObject({
      recommendation: "inspect_interrupted_writes",
      resumePhase: "developer",
    });
    expect((await m.cli(["repair", run.runId, "diff"])).stdout).toContain("+helo");
    expect((await m.cli(["repair", run.runId, "check", "--json"])).json.message).toContain("--acknowledge-interrupted");
    expect(
      (await m.cli(["repair", run.runId, "check", "--acknowledge-interrupted", "--json"])).json.repair.status,
    ).toBe("failed");
    expect(m.starts()).toHaveLength(2);
  });
});

it("a graceful stop leaves no process, and the next start goes on", async () => {
  const m = await machine();
  const run = await m.upTo("fixer");
  await m.kill("SIGTERM");
  m.expectTidy();
  m.stub.release("fixer");
  await m.serve();
  const result = await m.settled(run);
  expect([result.status, ...roles(result)]).toEqual([
    "succeeded",
    "architect",
    "developer",
    "fixer",
    "fixer",
    "reviewer",
  ]);
});

it("graceful stops do not count against a step, and what a hook left half done is undone", async () => {
  const m = await machine();
  const stopped = m.box.file("stopped");
  m.repo.write({
    ".git/hooks/pre-commit": `#!/bin/sh\ntest -f ${stopped} && exit\nrm README.md; echo hooked; sleep 600\n`,
  });
  const run = await m.start({ agent: "touch a" });
  for (const time of [1, 2, 3]) {
    await linesLogged(m, run, /^hooked/, time);
    await m.kill("SIGTERM");
    if (time === 3) writeFileSync(stopped, "");
    await m.serve();
  }
  expect(m.repo.filesIn((await m.settled(run)).commit)).toEqual(["README.md", "a"]);
});

it("an agent that a signal ends is tried again", async () => {
  const m = await machine();
  const result = await m.run({ agent: "test -f a || { touch a; kill -TERM $$; }" });
  expect(trail(result).slice(1, 3)).toEqual(["developer:interrupted", "developer:done"]);
});

it("a server that cannot get its port leaves a surviving agent alone", async () => {
  const m = await machine();
  const run = await m.upTo("developer");
  await m.kill();
  const taken = createServer().listen(0, "127.0.0.1");
  await once(taken, "listening");
  expect((await m.cli(["serve", "--port", `${taken.address().port}`])).stderr).toContain("cannot listen");
  taken.close();
  m.stub.release("developer");
  await m.serve();
  expect(roles(await m.settled(run))).toEqual(ONE_OF_EACH);
});

it("a restore after a crash ends agents, names unknown worktrees, and pays no finished call again", async () => {
  const m = await machine();
  const run = await m.upTo("reviewer");
  await m.api.createBackup({});
  m.stub.release("reviewer");
  await m.settled(run);
  const later = await m.start({ specs: ["Another"], agent: "echo waiting; sleep 600" });
  await m.logged(later, /waiting/);
  await m.kill();
  expect((await m.cli(["backup", "restore", "--json"])).json.unknownWorktrees).toEqual([
    m.box.file(`data/worktrees/${later.runId}`),
  ]);
  m.expectTidy();
  await m.serve();
  expect(await m.resume(run)).toMatchObject({ status: "succeeded", cost: { usd: 0.04 } });
  expect(m.starts().map(({ role }) => role)).toEqual(ONE_OF_EACH);
});

it("a second server names the first, and leaves its agent alone", async () => {
  const m = await machine();
  const run = await m.upTo("developer");
  const second = await m.cli(["serve", "--port", "0"]);
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining(`pid ${m.server.child.pid}`) });
  m.stub.release("developer");
  expect(roles(await m.settled(run))).toEqual(ONE_OF_EACH);
});

it("children that ignore SIGTERM or leave the session go after a crash, with their ports, and others stay", async () => {
  const m = await machine();
  const gate = m.box.gate();
  writeFiles(m.box.root, {
    "listen.cjs": `process.on("SIGTERM", () => {});
      const server = require("node:net").createServer().listen(0, "127.0.0.1", () => console.log("child", process.pid, server.address().port));`,
  });
  const listen = `node ${m.box.file("listen.cjs")}`;
  const run = await m.start({ agent: `touch a; ${listen} & setsid ${listen} & ${gate.wait}` });
  await linesLogged(m, run, /^child/, 2);
  const children = [];
  for await (const { text } of m.api.readLog(m.address(run)))
    if (text.startsWith("child")) children.push(text.split(" ").map(Number));
  await m.kill();
  const bystander = spawn("sleep", ["600"], { cwd: m.box.file(`data/worktrees`), env: m.box.env });
  await gate.open();
  await m.serve();
  expect(await m.settled(run)).toMatchObject({ status: "succeeded", calls: [{ status: "completed" }] });
  expect([...children.map(([, pid]) => pid), bystander.pid].map(isRunning)).toEqual([false, false, true]);
  for (const [, , port] of children) {
    const probe = createServer().listen(port, "127.0.0.1");
    await once(probe, "listening");
    probe.close();
  }
});

it("a check that a crash cut short is not run again under its id, and leaves nothing behind", async () => {
  const m = await machine({ approvalBeforeArchive: true });
  const run = await m.run({ checks: ["check-greeting"] });
  m.stub.hold("check");
  const request = {
    ...m.address(run),
    action: "check",
    kind: "verification",
    checkId: "check-1",
    reason: "Try",
    operationId: crypto.randomUUID(),
  };
  const asking = m.api.recoverRun(request).catch((error) => error.code);
  await expect.poll(() => existsSync(`${run.worktree}/report.txt`), { timeout: 60_000 }).toBe(true);
  await m.kill();
  expect(await asking).toBe("server_unreachable");
  await m.serve();
  expect(await m.api.recoverRun(request)).toMatchObject({ replayed: true, repair: { status: "interrupted" } });
  expect(m.repo.git("-C", run.worktree, "status", "--porcelain")).toBe("");
  m.expectTidy();
});

it("time asleep counts towards no time-out", async () => {
  const m = await machine({ agentTimeoutMinutes: 0.1, agentSilenceMinutes: 0.1 });
  const gate = m.box.gate();
  const run = await m.start({
    agent: `echo waiting; ${gate.wait}; kill -STOP ${m.server.child.pid}; sleep 8; kill -CONT ${m.server.child.pid}; sleep 0.5; touch a`,
  });
  await m.logged(run, /waiting/);
  await gate.open();
  expect(trail(await m.settled(run))).toEqual(["prepare:ready", "developer:done", "verify:passed", "commit:committed"]);
});

describe("with a server that a command started", () => {
  function onDemand() {
    const box = scratch();
    const repo = box.repository();
    return { box, repo, cli: cliIn(box, repo.path) };
  }

  it("the command starts it again after a crash, and follows the run to its end", async () => {
    const { box, cli } = onDemand();
    const gate = box.gate();
    const running = cli.launch(["run", "a b", "--json", ...freestyle(`echo waiting; echo once >>a; ${gate.wait}`)]);
    const [runId] = await running.printed(/run_\w+/);
    await cli.launch(["logs", runId, "--follow"]).printed(/waiting/);
    process.kill(cli.server().pid, "SIGKILL");
    await running.printed(/started again/);
    await gate.open();
    const { code, json } = await running.finished;
    expect([code, readFileSync(`${json.runs[0].worktree}/a`, "utf8")]).toEqual([0, "once\n"]);
  });

  it("a cancel after a stop starts no agent", async () => {
    const { box, cli } = onDemand();
    const agent = freestyle(`echo call >>${box.file("calls")}; echo waiting; sleep 600`);
    const [{ runId }] = (await cli(["run", "a b", "--detach", "--json", ...agent])).json.runs;
    await cli.launch(["logs", runId, "--follow"]).printed(/waiting/);
    await cli(["stop"]);
    expect((await cli(["cancel", runId, "--json"])).json.runs[0].status).toBe("cancelled");
    expect(readFileSync(box.file("calls"), "utf8")).toBe("call\n");
  });

  it("a backup taken during a run mends a damaged database, and that run waits", async () => {
    const { box, cli } = onDemand();
    const gate = box.gate();
    const [first] = (await cli(["run", "one thing", "--json", ...freestyle("touch a")])).json.runs;
    const agent = freestyle(`test -f b || { touch b; echo waiting; ${gate.wait}; }`);
    const [second] = (await cli(["run", "another thing", "--detach", "--json", ...agent])).json.runs;
    await cli.launch(["logs", second.runId, "--follow"]).printed(/waiting/);
    const { path } = (await cli(["backup", "--json"])).json;
    expect((await cli(["backup", path, "--json"])).json.message).toContain("exists already");
    expect((await cli(["backup", "restore", "--json"])).json.error).toBe("home_in_use");
    await cli(["stop"]);

    expect((await cli(["backup", "restor"])).code).toBe(64);
    writeFileSync(box.file("data/railyard.db"), "");
    expect((await cli(["runs", "--json"])).json.error).toBe("database_damaged");
    writeFileSync(box.file("data/railyard.db"), "spoilt".repeat(1000));
    expect(await cli(["runs", "--json"])).toMatchObject({ code: 1, json: { error: "database_damaged" } });
    expect((await cli(["backup", "restore", box.file("data/token"), "--json"])).json.message).toContain(
      "Nothing was changed",
    );
    expect((await cli(["backup", "list", "--json"])).json.backups).toMatchObject([{ path }]);
    const { replaced, heldRuns } = (await cli(["backup", "restore", "--json"])).json;
    expect([readFileSync(replaced, "utf8").slice(0, 6), heldRuns]).toEqual(["spoilt", [second.runId]]);
    expect((await cli(["runs", "--json"])).json.runs).toMatchObject([
      { status: "waiting", message: expect.stringContaining("restored") },
      { status: "succeeded", commit: first.commit },
    ]);
    expect((await cli(["resume", second.runId])).code).toBe(0);
  });

  it("the machine is kept awake while a run is under way, and no longer", async () => {
    const { box, cli } = onDemand();
    const awake = box.file("awake");
    writeFiles(box.bin, { "systemd-inhibit": `#!/bin/sh\necho "$1" >${awake}; cat; rm ${awake}\n` });
    const agent = `until test -s ${awake}; do sleep 0.05; done; cp ${awake} seen`;
    const [run] = (await cli(["run", "a b", "--json", ...freestyle(agent)])).json.runs;
    expect(readFileSync(`${run.worktree}/seen`, "utf8")).toBe("--what=idle:sleep\n");
    await expect.poll(() => existsSync(awake), { timeout: 60_000 }).toBe(false);
  });
});
