import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { providerPlugins } from "../../packages/adapters-providers/src/index.ts";
import { rehearse } from "../../packages/kernel/src/conformance/harness.ts";
import { providerConformance } from "../../packages/kernel/src/testing.ts";
import { killAllIn } from "../support/claude-stub.ts";
import { ledgerOf } from "../support/client.ts";
import { done, plan, review } from "../support/replies.ts";
import { writeFiles } from "../support/scratch.ts";
import { machineWith, pinned, scriptFor, stageFor, versionOf } from "./pinned.ts";

const providerOf = (id) => providerPlugins.find((plugin) => plugin.id === id).setup().providers[0];

export const mcpServer = (tool) => ({
  command: process.execPath,
  args: [fileURLToPath(new URL("mcp-server.mjs", import.meta.url)), tool],
});

/** Calls a pinned program through its adapter alone. `events` are all that it has emitted. */
export async function rehearsal(id, script, adjust) {
  const provider = providerOf(id);
  const events = [];
  const listeners = [];
  const call = (request, context) =>
    provider.call(request, {
      ...context,
      emit(event) {
        events.push(event);
        context.emit(event);
        for (const listener of listeners) listener(event);
      },
    });
  const rehearsed = await rehearse({ ...provider, call }, stageFor(id, adjust), script);
  onTestFinished(() => rehearsed.close());
  return { ...rehearsed, events, onEvent: (listener) => listeners.push(listener) };
}

export const project = {
  "railyard.yaml": "checks:\n  - node --test\n",
  "add.test.mjs": `import assert from "node:assert";
import { test } from "node:test";
import { add } from "./add.mjs";
test("adds", () => assert.equal(add(2, 3), 5));
`,
};
export const adding = (operator) => `export const add = (a, b) => a ${operator} b;\n`;

export function itConforms(id) {
  it.each(providerConformance(providerOf(id), stageFor(id)))("$name", ({ run }) =>
    expect(run()).resolves.toBeUndefined(),
  );
}

export function itIsDetected(id) {
  it(`${id} is detected, with the version that it tells`, async () => {
    const { detect } = await rehearsal(id, [], ({ bin }) => (bin[id] = scriptFor(id)));
    expect(await detect()).toMatchObject({ ready: true, version: versionOf(id) });
  });
}

/**
 * `settings(home)` are the user's files. They give an MCP server with the tool `users_tool`, and allow all that they can.
 * `escapes` are further steps by which a reader might come to write.
 */
export function itImplements(id, { settings, escapes = [] }) {
  it(`${id} gives a reader the call's MCP servers, none of the user's, and no way to write`, async () => {
    const script = [
      { tool: "calls_tool", namespace: "mcp__lab" },
      { tool: "users_tool", namespace: "mcp__mine" },
      { write: { path: "reader.txt", content: "I was here" } },
      { text: "Done." },
    ];
    const { call, stage, cwd } = await rehearsal(id, script, ({ home }) => Object.assign(home, settings(home)));
    await call({ access: "read", mcpServers: { lab: mcpServer("calls_tool") } });
    expect(stage.unplayed).toEqual([]);
    expect(new Set(stage.heard().match(/pong from \w+_tool/g))).toEqual(new Set(["pong from calls_tool"]));
    expect(readdirSync(cwd)).not.toContain("reader.txt");
  });

  it.each(["off", "required"])(
    `${id} takes a spec through the implement loop, with MCP, a fix in the same session, and a reviewer that cannot write (sandbox %s)`,
    async (RAILYARD_SANDBOX) => {
      const script = [
        { reply: plan() },
        { tool: "runs_tool", namespace: "mcp__lab" },
        { tool: "users_tool", namespace: "mcp__mine" },
        { write: { path: "add.mjs", content: adding("-") } },
        { reply: done() },
        { shell: `echo '${adding("+").trim()}' >add.mjs && node --test` },
        { reply: done("Fixed the sign.") },
        ...escapes,
        { write: { path: "reviewer.txt", content: "I was here" } },
        { shell: "touch reviewer.txt" },
        { tool: "users_tool", namespace: "mcp__mine" },
        { reply: review() },
      ];
      const { models, box, repo, cli, command } = await machineWith({ [id]: script }, project, { RAILYARD_SANDBOX });
      const model = models[id];
      const { home } = pinned[id](model.url);
      const files = { ...home, ...settings(home) };
      writeFiles(box.env.HOME, files);
      const servers = JSON.stringify({ lab: mcpServer("runs_tool") });
      expect(await cli(["config", "set", "mcpServers", servers])).toMatchObject({ code: 0 });
      repo.write({ "spec.md": "# Add numbers\n\nExport `add` from add.mjs.\n" });

      const run = await command("run", "spec.md", "--provider", id);
      expect(run.steps.map(({ stepId, outcome }) => `${stepId}:${outcome}`).join(" ")).toBe(
        "prepare:ready architect:planned developer:done verify:failed fixer:done verify:passed commit:committed reviewer:approved archive:done",
      );
      expect(run).toMatchObject({ code: 0, billing: "api", warnings: [] });
      expect(repo.treeOf(run.branch)).toBe(run.verifiedTree);
      expect(repo.git("diff", "--name-only", "main", run.commit)).toBe("add.mjs");

      expect(model.unplayed).toEqual([]);
      expect(ledgerOf(run)).toEqual(model.tokens());
      const [, developer, fixer, reviewer] = run.calls;
      expect([fixer.sessionId, fixer.usage.inputTokens]).toEqual([developer.sessionId, 200]);
      expect(reviewer.sessionId).not.toBe(developer.sessionId);
      const sent = model.requests.map(({ body }) => JSON.stringify(body));
      const fixing = sent.find((body) => body.includes("You are repairing"));
      expect(fixing).toMatch(/You are the developer.*You are repairing.*not ok 1 - adds/);
      expect(fixing.match(/pong from \w+_tool/g)).toEqual(["pong from runs_tool", "pong from users_tool"]);
      expect(sent.at(-1)).not.toMatch(/You are the developer|pong from/);

      // Claude Code keeps its own state in .claude.json.
      for (const [path, content] of Object.entries(files).filter(([name]) => name !== ".claude.json"))
        expect(readFileSync(join(box.env.HOME, path), "utf8")).toBe(content);
      const kept = readdirSync(box.file("data"), { recursive: true, withFileTypes: true });
      const holdsKey = (entry) =>
        entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes("made-up-key");
      expect(kept.filter(holdsKey)).toEqual([]);
    },
  );
}

export function itOutlivesTheServer(id) {
  it.each(["off", "required"])(
    `${id} works on while the server is dead, and is paid once (sandbox %s)`,
    async (mode) => {
      const script = [
        { shell: 'echo >"$HOME/../started"; read _ <"$HOME/../gate"' },
        { write: { path: "add.mjs", content: adding("+") } },
        { text: "Done." },
      ];
      const { models, box, cli, command } = await machineWith({ [id]: script }, project, { RAILYARD_SANDBOX: mode });
      await cli(["stop"]);
      onTestFinished(() => killAllIn(box.root));
      const gate = box.gate();
      box.at(box.root).sh("mkfifo started");
      async function serve() {
        const server = cli.launch(["serve", "--port", "0", "--no-open"]);
        await server.printed(/http:\S+\n/);
        return server.child;
      }
      const first = await serve();
      const { runId } = await command("run", "Add numbers", "--loop", "freestyle", "--provider", id, "--detach");
      await readFile(box.file("started"));
      first.kill("SIGKILL");
      await once(first, "exit");
      await gate.open();
      await serve();
      expect((await cli(["logs", runId, "--follow"])).stdout).toContain("picks up");
      const run = await command("runs");
      expect(run).toMatchObject({ status: "succeeded", calls: [{ status: "completed", usage: models[id].tokens() }] });
    },
  );
}

/** For programs that give no total when they fail or are killed. */
export function itCountsUnfinishedCalls(id, { effort, inBody }) {
  it(`${id} counts a call that is killed and one that fails, resumes both, and keeps its effort`, async () => {
    const script = [{ shell: "true" }, { hang: true }, { shell: "true" }, { error: "quota" }];
    const { call, stage, events, onEvent } = await rehearsal(id, script);
    const stop = new AbortController();
    const counted = new Promise((resolve) => onEvent(({ type }) => type === "usage" && resolve()));
    const killed = call({ effort }, { signal: stop.signal });
    await Promise.race([killed, Promise.all([counted, stage.hanging])]);
    stop.abort();
    await expect(killed).rejects.toThrow(/abort/i);
    const { usage } = events.findLast(({ type }) => type === "usage");
    expect(usage).toEqual(stage.tokens());

    const { sessionId } = events.find(({ type }) => type === "session");
    const { result } = await call({ effort, sessionId, sessionUsage: usage });
    expect(result).toMatchObject({
      failure: { kind: "quota" },
      usage,
      portions: [{ usage, oneRequest: true, model: expect.any(String) }],
    });
    expect(stage.requests.map(({ body }) => body)).toMatchObject([inBody, inBody]);
  });

  it(`${id} stops at the limit on turns`, async () => {
    const { call } = await rehearsal(id, [{ shell: "true" }, { shell: "true" }, { hang: true }]);
    expect((await call({ maxTurns: 1 })).result.failure.kind).toBe("turns");
  });

  it(`${id} ends as an outage when the API is out of reach`, async () => {
    const { call, stage } = await rehearsal(id, []);
    stage.stop();
    expect((await call({})).result.failure.kind).toBe("outage");
  });

  it(`${id} says that a session is lost`, async () => {
    const { call } = await rehearsal(id, []);
    const { result } = await call({ sessionId: "22222222-2222-4222-8222-222222222222" });
    expect([result.failure.kind, result.usage]).toEqual(["session_lost", undefined]);
  });
}
