import { existsSync, readdirSync, readlinkSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { createRailyard } from "../apps/server/src/index.ts";
import { embeddedScheduler } from "../packages/core/src/index.ts";
import { definePlugin } from "../packages/kernel/src/plugin.ts";
import { scriptedProvider } from "../packages/kernel/src/testing.ts";
import { scratch } from "./support/scratch.ts";
import { drive, openRailyard, roles, yard } from "./support/yard.ts";

it("runs the example, whose process then ends by itself", () => {
  const box = scratch();
  const example = fileURLToPath(new URL("../examples/embed.mjs", import.meta.url));
  const result = JSON.parse(box.at(box.root).sh(`TMPDIR=${box.root} node '${example}'`));
  expect(result.status).toBe("succeeded");
  expect(box.at(result.worktree).treeOf(result.commit)).toBe(result.verifiedTree);
});

it("holds no file, timer or process after close, and ends open streams", async () => {
  const { box, railyard, run } = await yard();
  await run({ agent: "touch a" });
  const pending = railyard
    .events()
    [Symbol.asyncIterator]()
    .next()
    .catch((error) => error.code);
  const openFiles = () =>
    process.platform === "linux"
      ? readdirSync("/proc/self/fd")
          .map((fd) => `/proc/self/fd/${fd}`)
          .filter(existsSync)
          .map((link) => readlinkSync(link))
      : [];
  await railyard.close();
  expect(await pending).toBe("runtime_shutting_down");
  expect(openFiles().filter((path) => path.startsWith(box.root))).toEqual([]);
  // Node frees an ended child's handle at the end of a turn of the event loop.
  await nextTurn().then(() => nextTurn());
  expect(process.getActiveResourcesInfo()).not.toContain("ProcessWrap");
  expect(existsSync(box.file("data/railyard.db-wal"))).toBe(false);
});

it("lets one owner have a data folder at a time", async () => {
  const { box, railyard } = await yard();
  await expect(createRailyard({ env: box.env })).rejects.toMatchObject({ code: "home_in_use" });
  await railyard.close();
  expect((await (await openRailyard(box)).listProjects()).projects).toHaveLength(1);
});

it("answers HTTP through fetch, without a port", async () => {
  const { railyard } = await yard();
  const get = (host, token) =>
    railyard.fetch(new Request(`http://${host}/api/projects`, { headers: { authorization: `Bearer ${token}` } }));
  const responses = await Promise.all([
    get("localhost", railyard.token),
    get("localhost", "x"),
    get("evil.example", railyard.token),
  ]);
  expect(responses.map(({ status }) => status)).toEqual([200, 401, 403]);
});

it("works in a project's second repository, and gives each repository one project", async () => {
  const { box, railyard, projectId, run } = await yard();
  const second = box.repository({ "second.txt": "" }, { name: "second" });
  const { repositories } = await railyard.addRepository({ projectId, path: second.path });
  const spec = await railyard.createSpec({ projectId, title: "There", repositoryIds: [repositories[1].id] });
  expect(second.filesIn((await run({ specs: [spec.id], agent: "touch a" })).commit)).toEqual(["a", "second.txt"]);
  expect((await railyard.openProject({ path: second.path })).id).toBe(projectId);
});

it("freezes the spec and the checks at launch", async () => {
  const { box, repo, railyard, projectId, start, logged, settled, configure } = await yard();
  const gate = box.gate();
  await configure({ checks: ["test -f fixer"] });
  const agent = `grep '^# ' >$RAILYARD_ROLE; test -f fixer || { echo waiting; ${gate.wait}; }`;
  const run = await start({ specs: ["As launched"], agent, checks: null });
  await logged(run, /waiting/);
  await railyard.updateSpec({ projectId, specId: 1, title: "Edited" });
  await configure({ checks: ["true"] });
  await gate.open();
  expect(repo.git("show", `${(await settled(run)).commit}:fixer`)).toBe("# As launched");
});

it("reuses the spec of a failed run when the same text is run again", async () => {
  const { run } = await yard();
  const [failed, again, third] = [
    await run({ agent: "false" }),
    await run({ agent: "touch a" }),
    await run({ agent: "touch a" }),
  ];
  expect([failed, again, third].map(({ specId, branch }) => [specId, branch])).toEqual([
    [1, "feat/1-add-a-greeting"],
    [1, "feat/1-add-a-greeting-2"],
    [2, "feat/2-add-a-greeting"],
  ]);
});

describe("plugins", () => {
  const offering = (id, provider, fields = {}) =>
    definePlugin({
      id,
      apiVersion: 1,
      setup: () => ({ providers: [{ ...scriptedProvider, id, ...provider }] }),
      ...fields,
    });
  const ready = async () => ({ ready: true, version: null, billing: "api" });

  it("names a broken one, and starts the rest", async () => {
    const plugins = [
      offering("future", {}, { apiVersion: 2 }),
      offering("claude"),
      offering("twin", { id: "command" }),
      offering("partial", { call: undefined }),
      offering("throws", {}, { setup: () => Promise.reject(new Error("boom")) }),
      { plugin: offering("strict", {}, { config: z.object({ url: z.url() }) }), config: { url: 1 } },
      offering("fine"),
    ];
    const { railyard } = await yard({ plugins, adapters: { logger: { error() {} } } });
    expect((await railyard.listProviders()).providers.map(({ id }) => id)).toEqual([
      "claude",
      "codex",
      "gemini",
      "kimi",
      "command",
      "scripted",
      "fine",
    ]);
    const { findings } = await railyard.checkSystem();
    expect(findings.filter(({ subject }) => subject.startsWith("plugin")).map(({ message }) => message)).toEqual(
      ["apiVersion", "same id", "already registered", "call", "boom", "url"].map((cause) =>
        expect.stringContaining(cause),
      ),
    );
  });

  it("continues a provider's session for the fixer, and starts a fresh one if that is lost", async () => {
    const sessions = [];
    async function call({ role, sessionId, env }, context) {
      sessions.push(sessionId);
      if (sessionId) return { text: "", costUsd: 0, failure: { kind: "session_lost", message: "gone" } };
      context.emit({ type: "session", sessionId: `${role}-session` });
      await context.spawn({ command: "touch", args: [role], env, stdin: "", onLine() {} });
      return { text: "", costUsd: role === "fixer" ? undefined : 1 };
    }
    const capabilities = { resume: true, structuredReply: false, reportsCost: true };
    const { run } = await yard({ plugins: [offering("mine", { capabilities, detect: ready, call })] });
    const result = await run({ provider: "mine", loopId: "freestyle", checks: ["test -f fixer"] });
    expect(sessions).toEqual([null, "developer-session", null]);
    expect(result).toMatchObject({ status: "succeeded", cost: { kind: "lower_bound", usd: 1 } });
  });

  it("fences out what a provider reports after its attempt has ended", async () => {
    let late;
    const call = async (_request, context) => ((late = context), { text: "", costUsd: 1 });
    const { railyard, address, run } = await yard({ plugins: [offering("mine", { detect: ready, call })] });
    const result = await run({ provider: "mine", loopId: "freestyle" });
    late.emit({ type: "session", sessionId: "late" });
    late.emit({ type: "usage", usage: { inputTokens: 9, outputTokens: 9, cacheReadTokens: 9, cacheWriteTokens: 9 } });
    expect(await railyard.getRun(address(result))).toEqual(result);
  });
});

it("does each step once under a scheduler that delivers it twice", async () => {
  const inner = embeddedScheduler({ logger: console });
  const twice = (driver) => ({
    decide: (runId) => driver.decide(runId),
    async execute(step, context) {
      await Promise.all([driver.execute(step, context), driver.execute(step, context)]);
      await driver.execute(step, context);
    },
  });
  const box = scratch();
  const railyard = await openRailyard(box, {
    adapters: { scheduler: { ...inner, start: (driver) => inner.start(twice(driver)) } },
  });
  const result = await (await drive(railyard, box.repository())).run({ agent: "touch a" });
  expect([result.status, result.steps.length, ...roles(result)]).toEqual(["succeeded", 4, "developer"]);
});
