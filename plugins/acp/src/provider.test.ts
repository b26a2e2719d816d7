import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { RequestError } from "@agentclientprotocol/sdk";
import fc from "fast-check";
import { providerConformance } from "railyard/testing";
import { expect, it } from "vitest";
import { isRunning, scratch } from "../../../test/support/scratch.ts";
import { failureOfRequest } from "./failure.ts";
import { acpProvider } from "./index.ts";
import { spendIn } from "./spend.ts";

const AGENT = fileURLToPath(new URL("../test/agent.mjs", import.meta.url));

function stage(steps, { home }, traits) {
  writeFileSync(`${home}/script.json`, JSON.stringify({ steps, traits }));
  const read = (name) => (existsSync(`${home}/${name}`) ? readFileSync(`${home}/${name}`, "utf8") : "");
  const noted = (name) =>
    read(name)
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return {
    options: { command: "node", args: [AGENT] },
    env: { STAGE: home },
    heard: () => read("heard"),
    tokens() {
      const count = noted("played").length;
      return { inputTokens: 100 * count, outputTokens: 20 * count, cacheReadTokens: 1000 * count, cacheWriteTokens: 0 };
    },
    noted,
  };
}

// This agent asks before it writes and reports its usage, so it is held to both.
const strict = { ...acpProvider, capabilities: { ...acpProvider.capabilities, readOnly: true, reportsUsage: true } };
it.concurrent.each(providerConformance(strict, stage))("$name", ({ run }) => expect(run()).resolves.toBeUndefined());

/** One call. Its program is ended by its own signal only, so that the agent gets to hear of a cancel. */
async function call(steps, { traits, options, onEvent, signal = new AbortController().signal, ...fields } = {}) {
  const box = scratch();
  const { noted, ...staged } = stage(steps, { home: box.env.HOME }, traits);
  const events = [];
  const request = {
    options: { ...staged.options, ...options },
    env: { ...box.env, ...staged.env },
    cwd: box.root,
    prompt: "Go.",
    access: "write",
    model: null,
    sessionId: null,
    mcpServers: {},
    ...fields,
  };
  const result = await acpProvider.call(request, {
    signal,
    emit: (event) => (events.push(event), onEvent?.(event)),
    async spawn(program) {
      const child = spawn(program.command, program.args, { cwd: box.root, env: program.env });
      program.signal.addEventListener("abort", () => child.kill("SIGKILL"));
      pipeline(program.stdin, child.stdin).catch(() => {});
      createInterface({ input: child.stdout }).on("line", program.onLine);
      let stderr = "";
      child.stderr.on("data", (text) => (stderr += text));
      const [exitCode] = await once(child, "close");
      return { exitCode, stderr };
    },
  });
  return { result, events, noted, requests: Object.fromEntries(noted("requests")) };
}
const finish = [{ text: "Done." }];

it("lets a reader read and search only, and answers for one use at a time", async () => {
  const kinds = ["read", "search", "edit", "delete", "move", "execute", "fetch", "switch_mode", "other"];
  const steps = [...kinds.map((kind) => ({ kind })), ...finish];
  const [reader, writer] = await Promise.all([call(steps, { access: "read" }), call(steps)]);
  expect(reader.noted("permissions")).toEqual(kinds.map((_, index) => (index < 2 ? "allow_once" : "reject_once")));
  expect(writer.noted("permissions")).toEqual(kinds.map(() => "allow_once"));
});

it("keeps a loaded session's history out of the turn, and resumes without it where it can", async () => {
  const sessionId = "the-session";
  const [loaded, resumed, lost, unable] = await Promise.all([
    call(finish, { sessionId }),
    call(finish, { sessionId, traits: { capabilities: { loadSession: true, sessionCapabilities: { resume: {} } } } }),
    call(finish, { sessionId: "another" }),
    call(finish, { traits: { capabilities: {} } }),
  ]);
  expect(loaded.result).toMatchObject({ text: "Done.", usage: { inputTokens: 100 } });
  expect(loaded.events).toEqual([
    { type: "session", sessionId },
    { type: "text", text: "Done." },
  ]);
  expect(Object.keys(resumed.requests)).toEqual(["initialize", "session/resume", "session/prompt"]);
  expect(lost.result.failure.kind).toBe("session_lost");
  expect(unable.events).toEqual([{ type: "text", text: "Done." }]);
});

it("passes on the login method, MCP servers, mode and model, in whichever way the agent takes them", async () => {
  const modes = { currentModeId: "ask", availableModes: [{ id: "auto", name: "Auto" }] };
  const options = [{ group: "all", name: "All", options: [{ value: "m-2", name: "big" }] }];
  const configOptions = [{ type: "select", id: "llm", name: "Model", category: "model", currentValue: "m-1", options }];
  const [first, second, third] = await Promise.all([
    call(finish, {
      model: "big",
      options: { authMethod: "key", writerMode: "auto" },
      mcpServers: { lab: { command: "lab", args: ["-v"] } },
      traits: { needsLogin: true, offer: { modes, configOptions } },
    }),
    call(finish, {
      model: "big",
      access: "read",
      options: { authMethod: "key", writerMode: "auto" },
      traits: { offer: { modes, models: { currentModelId: "small" } } },
    }),
    call(finish, { options: { writerMode: "wild" }, traits: { offer: { modes } } }),
  ]);
  expect(first.requests).toMatchObject({
    authenticate: { methodId: "key" },
    "session/new": { mcpServers: [{ name: "lab", command: "lab", args: ["-v"], env: [] }] },
    "session/set_mode": { modeId: "auto" },
    "session/set_config_option": { configId: "llm", value: "m-2" },
  });
  expect(Object.keys(second.requests)).toEqual(["initialize", "session/new", "session/set_model", "session/prompt"]);
  expect(second.result.model).toBe("big");
  expect(third.result.failure.message).toMatch(/no mode "wild".*It offers: auto/);
});

it("ends an agent that stays, tells one of a cancel, and explains one that dies or stops early", async () => {
  const controller = new AbortController();
  const onEvent = ({ type }) => type === "tool_result" && controller.abort();
  const [stays, cancelled, died, stopped] = await Promise.all([
    call(finish, { traits: { stays: true } }),
    call([{ kind: "read" }, { hang: true }], { signal: controller.signal, onEvent }),
    call([{ exit: "Out of memory" }]),
    call([{ text: "So far", stop: "max_turn_requests" }]),
  ]);
  expect(stays.result.failure).toBeUndefined();
  expect(isRunning(stays.noted("pid")[0])).toBe(false);
  expect(cancelled.requests["session/cancel"]).toEqual({ sessionId: "the-session" });
  expect(died.result).toEqual({
    text: "",
    failure: { kind: "error", message: expect.stringMatching(/exited with 3.*Out of memory/) },
  });
  expect(stopped.result).toMatchObject({ failure: { kind: "turns" }, usage: { outputTokens: 20 } });
});

it.each([
  [-32_000, "Who are you?", undefined, "login"],
  [401, "No", undefined, "login"],
  [429, "Try later", undefined, "rate_limit"],
  [429, "You have exhausted your daily quota on this model.", undefined, "quota"],
  [503, "Busy", undefined, "outage"],
  [-32_603, "Internal error", { details: "Prompt is too long" }, "context_overflow"],
  [-32_603, "Internal error", undefined, "error"],
])("sorts the error %s %s", (code, message, data, kind) => {
  expect(failureOfRequest(new RequestError(code, message, data)).kind).toBe(kind);
});

it("reads usage whether or not input includes the cache, and output the reasoning", () => {
  const count = fc.nat(100_000);
  const parts = fc.record({ fresh: count, read: count, written: count, said: count, thought: count });
  fc.assert(
    fc.property(
      parts,
      fc.boolean(),
      fc.boolean(),
      ({ fresh, read, written, said, thought }, withCache, withThought) => {
        // Where the two are equal, the total cannot tell them apart.
        fc.pre(read + written !== thought && fresh + said > 0);
        const usage = {
          totalTokens: fresh + read + written + said + thought,
          inputTokens: withCache ? fresh + read + written : fresh,
          outputTokens: withThought ? said + thought : said,
          thoughtTokens: thought,
          cachedReadTokens: read,
          cachedWriteTokens: written,
        };
        expect(spendIn({ usage }).usage).toEqual({
          inputTokens: fresh,
          outputTokens: said + thought,
          cacheReadTokens: read,
          cacheWriteTokens: written,
        });
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
  for (const usage of [undefined, null, { totalTokens: 0, inputTokens: 0, outputTokens: 0 }])
    expect(spendIn({ usage })).toEqual({});
});

it("adds the reasoning that Gemini CLI leaves out of its total", () => {
  const usage = { inputTokens: 4400, outputTokens: 60, cachedReadTokens: 4000, thoughtTokens: 20, totalTokens: 4460 };
  expect(spendIn({ usage }, { agentName: "gemini-cli" }).usage).toMatchObject({ inputTokens: 400, outputTokens: 80 });
});
