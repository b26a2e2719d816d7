import { existsSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { z } from "zod";
import { hostPtys } from "../../packages/adapters-host/src/index.ts";
import { connect } from "../../packages/http/src/client.ts";
import { builtServer } from "../support/browser.ts";
import { processesIn } from "../support/claude-stub.ts";
import { rejection, review, script } from "../support/replies.ts";
import { isRunning, scratch } from "../support/scratch.ts";
import { atTerminal } from "../support/terminal.ts";
import { drive, roles, trail, warningCodes, yard } from "../support/yard.ts";

const refused = (promise, code) => expect(promise).rejects.toMatchObject({ code });

it("gives an admin a shell that has no secrets, keeps the end of its output, and leaves nothing behind", async () => {
  const { box, repo, railyard, projectId, run } = await yard({ tools: ["stty", "setsid"] });
  const env = { ...box.env, ANTHROPIC_API_KEY: "made-up", RAILYARD_TOKEN: railyard.token };
  const shell = atTerminal(railyard, await railyard.openTerminal({ projectId, env, columns: 90, rows: 30 }));
  const { terminalId } = shell;
  expect(await shell.run("pwd; stty size")).toBe(`${repo.path}\n30 90`);
  expect(await shell.run("env")).not.toMatch(new RegExp(`made-up|${railyard.token}`));
  await railyard.resizeTerminal({ terminalId, columns: 120, rows: 40 });
  expect(await shell.run("stty size")).toBe("40 120");
  expect(await shell.run(String.raw`printf '\360\237'; sleep 0.05; printf '\232\202'`)).toBe("🚂");
  expect(await railyard.getServer()).toMatchObject({ idle: false });

  // More than the kernel holds, into a program that prints all of it again.
  await shell.type("stty -echo; echo Pas''te; head -n 6000 | tee pasted; stty echo\r");
  await shell.sees(/Paste/);
  await shell.type(`${"123456789\r".repeat(5999)}the end\r`);
  await shell.sees(/the end/);

  const over = (token) => connect({ url: "http://localhost", token, fetch: (request) => railyard.fetch(request) });
  const lesser = await railyard.createToken({ name: "lesser", tiers: ["read", "write", "spend", "destructive"] });
  await refused(over(lesser.secret).writeTerminal({ terminalId, text: "x" }), "tier_required");
  await refused(atTerminal(over(lesser.secret), { id: terminalId }).sees(/./), "tier_required");
  const admin = await railyard.createToken({ name: "admin", tiers: ["admin"] });
  const watcher = over(admin.secret).readTerminal({ terminalId });
  await refused(
    (async () => {
      let revoked;
      for await (const _ of watcher) revoked ??= await railyard.revokeToken({ tokenId: admin.id });
    })(),
    "unauthorized",
  );

  const done = await run({ agent: "ls -l /proc/self/fd/ >open-files" });
  expect(repo.git("show", `${done.commit}:open-files`)).not.toContain("ptmx");
  const inWorktree = await railyard.openTerminal({ projectId, runId: done.runId });
  await railyard.decideDelivery({
    projectId,
    prDeliveryId: done.deliveryId,
    action: "discard",
    expectedDecision: "on_review",
  });
  await railyard.cleanUp({ force: true });
  expect(await atTerminal(railyard, inWorktree).run("ls open-files")).toBe("open-files");
  await railyard.closeTerminal({ terminalId: inWorktree.id });
  await expect.poll(() => existsSync(done.worktree), { timeout: 20_000 }).toBe(false);

  const daemon = Number(await shell.run("setsid sh -c 'echo $$; exec sleep 600 >/dev/null' | head -n 1 & sleep 0.1"));
  expect(isRunning(daemon)).toBe(true);
  await shell.type("seq 150000; exit 3\r");
  await expect
    .poll(async () => (await railyard.listTerminals()).terminals, { timeout: 20_000 })
    .toMatchObject([{ state: "exited", exitCode: 3 }]);
  const pieces = [];
  for await (const piece of railyard.readTerminal({ terminalId })) pieces.push(piece);
  const kept = pieces.map(({ text }) => text).join("");
  expect(pieces[0].skipped).toBeGreaterThan(400_000);
  expect(kept.length).toBeLessThanOrEqual(625_000);
  expect(kept).toMatch(/^\d+\r\n.*\n150000\r\n$/s);
  expect(isRunning(daemon)).toBe(false);
  await refused(shell.type("x"), "terminal_exited");
  expect(await railyard.getServer()).toMatchObject({ idle: true });

  await Promise.all(Array.from({ length: 10 }, () => railyard.openTerminal({ projectId })));
  await refused(railyard.openTerminal({ projectId }), "too_many_terminals");
  await railyard.close();
  expect(processesIn(box.root)).toEqual([]);
});

it("says what is missing on a machine without the binary, before it stops an agent", async () => {
  const ptys = hostPtys({ folder: scratch().file("none"), dataFolder: "", env: {}, library: "./absent.cjs" });
  const { box, railyard, projectId, address, start, logged, settled } = await yard({ adapters: { ptys } });
  const gate = box.gate();
  const run = await start({ agent: `echo Working; ${gate.wait}; echo hi >file` });
  await logged(run, /^Working/);
  await expect(railyard.openTerminal({ projectId })).rejects.toThrow(/did not load .* without --omit=optional/);
  await refused(railyard.takeOverRun(address(run)), "terminal_unavailable");
  await gate.open();
  expect(await settled(run)).toMatchObject({ status: "succeeded" });
});

/** Works until it is stopped. Its program for a person is a shell that says what it was given. */
const tireless = {
  id: "tireless",
  name: "Tireless",
  models: [],
  defaultModel: null,
  efforts: [],
  capabilities: { resume: true, structuredReply: false, reportsCost: true },
  variables: ["TIRELESS_KEY"],
  localFiles: [],
  options: z.object({}),
  detect: async () => ({ ready: true, version: null, billing: "api" }),
  async call({ env }, context) {
    context.emit({ type: "session", sessionId: "s-1" });
    const onLine = (text) => context.emit({ type: "text", text });
    await context.spawn({
      command: "sh",
      args: ["-c", "echo half >begun; echo Working; sleep 600"],
      env,
      stdin: "",
      onLine,
    });
    return { text: "" };
  },
  interactive: ({ env, sessionId }) => ({ command: "sh", args: [], env: { ...env, SESSION: sessionId } }),
};

it("takes a working run over, holds it, and verifies what is handed back, also after it has succeeded", async () => {
  const plugins = [{ id: "tireless", apiVersion: 1, setup: () => ({ providers: [tireless] }) }];
  const { box, repo, railyard, projectId, address, start, logged, settled } = await yard({ plugins });
  const env = { ...box.env, TIRELESS_KEY: "own", ANTHROPIC_API_KEY: "other" };
  const run = await start({ provider: "tireless", loopId: "freestyle", checks: ["grep -q good file"], env });
  await logged(run, /^Working/);
  await refused(railyard.handBackRun(address(run)), "not_taken_over");

  const opened = await railyard.takeOverRun(address(run));
  expect(await railyard.takeOverRun(address(run))).toEqual(opened);
  const session = atTerminal(railyard, opened);
  expect(await session.run('echo "$SESSION $TIRELESS_KEY $ANTHROPIC_API_KEY"; cat begun')).toBe("s-1 own \nhalf");
  expect(processesIn(opened.folder)).toHaveLength(1);
  const held = await railyard.getRun(address(run));
  expect(held).toMatchObject({ status: "waiting", resumeAt: null, cost: { kind: "unknown", usd: null } });
  expect(held.calls.at(-1)).toMatchObject({ role: "takeover", sessionId: "s-1", microUsd: null, usage: null });
  expect((await railyard.getInbox()).items).toMatchObject([{ kind: "takeover", runId: run.runId }]);
  await refused(railyard.resumeRun(address(run)), "taken_over");
  await refused(railyard.cancelRun(address(run)), "taken_over");

  await session.run("echo good >file");
  expect(await railyard.handBackRun(address(run))).toMatchObject({ editedFiles: ["file"] });
  expect((await railyard.listTerminals()).terminals).toEqual([]);
  const first = await settled(run);
  expect(trail(first)).toEqual(["prepare:ready", "developer:interrupted", "verify:passed", "commit:committed"]);
  expect(roles(first)).toEqual(["developer", "takeover"]);
  expect(repo.git("show", `${first.commit}:begun`, `${first.commit}:file`)).toBe("half\ngood");

  await railyard.takeOverRun({ ...address(run), shell: true });
  const merge = { projectId, prDeliveryId: run.deliveryId, action: "merge-local", expectedDecision: "on_review" };
  await refused(railyard.decideDelivery(merge), "taken_over");
  await refused(railyard.reviseDelivery({ projectId, deliveryId: run.deliveryId, note: "More" }), "taken_over");
  expect(await railyard.handBackRun(address(run))).toMatchObject({
    snapshot: null,
    run: { runId: run.runId, decision: "on_review" },
  });

  const again = atTerminal(railyard, await railyard.takeOverRun(address(run)));
  expect(await again.run("echo $TIRELESS_KEY; echo very good >file; git commit -qam Mine; rm begun")).toBe("own");
  const second = await settled((await railyard.handBackRun(address(run))).run);
  expect(trail(second)).toEqual(["prepare:ready", "verify:passed", "commit:committed"]);
  expect(warningCodes(second)).toEqual(["edited_by_hand"]);
  expect(second).toMatchObject({
    calls: [],
    decision: "on_review",
    verifiedTree: repo.git("rev-parse", `${second.commit}^{tree}`),
  });
  expect(repo.git("diff", "--name-status", first.commit, second.commit)).toBe("D\tbegun\nM\tfile");
  await refused(railyard.takeOverRun(address(run)), "cannot_take_over");
});

it("keeps the hold and the edits across a crash, ends what the terminal left, and delivers nothing that fails", async () => {
  const box = scratch({ tools: ["nohup"] });
  const repo = box.repository();
  const { api, cli, kill, start: restart } = await builtServer(box);
  const { run, address, projectId } = await drive(api, repo);
  const done = await run({ agent: "test -e file || echo good >file", checks: ["grep -q good file"] });
  const { json: opened } = await cli(["take-over", done.runId, "--json"]);
  expect(opened).toMatchObject({ program: "sh", isTakeover: true, folder: done.worktree });
  const stubborn = Number(
    await atTerminal(api, opened).run("echo bad >file; nohup sleep 600 >/dev/null 2>&1 & echo $!"),
  );
  expect((await cli(["terminal"])).stdout).toContain(`${done.runId} (taken over)`);

  await kill();
  await expect.poll(() => processesIn(done.worktree), { timeout: 20_000 }).toEqual([stubborn]);
  await restart();
  expect(isRunning(stubborn)).toBe(false);
  expect(await api.getRun(address(done))).toMatchObject({
    takenOverAt: expect.any(String),
    next: expect.stringContaining("hand-back"),
  });
  expect(readFileSync(`${done.worktree}/file`, "utf8")).toBe("bad\n");

  const { code, json, stderr } = await cli(["hand-back", done.runId, "--json"]);
  expect({ code, ...json.runs[0] }).toMatchObject({ code: 1, status: "failed", commit: null });
  expect(repo.git("show", `${/Saved in (\S+)\.\n/.exec(stderr)[1]}:file`)).toBe("bad");
  const delivery = await api.getDelivery({ projectId, deliveryId: json.runs[0].deliveryId });
  expect(delivery.head.commit).toBe(done.commit);
});

it("leaves a failed run stopped if asked to, and passes a note on to its agent", async () => {
  const { box, repo, railyard, address, run, settled } = await yard();
  const failed = await run({
    agent: "grep -q 'Say hola' && echo hola >>file; touch file",
    checks: ["grep -q hola file"],
  });
  expect(failed.status).toBe("failed");
  box.at((await railyard.takeOverRun(address(failed))).folder).write({ file: "mine\n" });
  const { run: stopped, snapshot } = await railyard.handBackRun({ ...address(failed), stop: true });
  expect(stopped).toMatchObject({ status: "failed", takenOverAt: null, steps: failed.steps });
  expect(repo.git("show", `${snapshot}:file`)).toBe("mine");

  await railyard.takeOverRun(address(failed));
  await railyard.handBackRun({ ...address(failed), note: "Say hola" });
  const mended = await settled(failed);
  expect(repo.git("show", `${mended.commit}:file`)).toBe("mine\nhola");
  expect(warningCodes(mended)).toEqual(["edited_by_hand"]);
});

it("verifies and commits edits before a reviewer reads them, also if a note comes with them", async () => {
  const { box, repo, railyard, address, run, settled, configure } = await yard();
  await configure({ maxAttempts: 1 });
  const reviewer = [{ reply: rejection() }, { reply: rejection() }, { ifPrompt: "Mended by hand", reply: review() }];
  const failed = await run({ script: script({ reviewer, fixer: [{ files: { "hello.txt": "2" } }] }) });
  expect(failed.reason).toBe("review_rejected");
  box.at((await railyard.takeOverRun(address(failed))).folder).write({ "hello.txt": "mine\n" });
  await railyard.handBackRun({ ...address(failed), note: "Mended by hand" });
  const mended = await settled(failed);
  expect(repo.git("show", `${mended.commit}:hello.txt`)).toBe("mine");
  expect(trail(mended).slice(failed.steps.length, failed.steps.length + 3)).toEqual([
    "verify:passed",
    "commit:committed",
    "reviewer:approved",
  ]);
});
