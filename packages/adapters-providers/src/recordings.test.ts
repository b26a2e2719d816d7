// Codex 0.177.3, Gemini CLI 0.72.0 and Kimi Code 2.1.0, against a stand-in whose every answer is 100 input, 1000 cache-read
// and 20 output tokens.
import { existsSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { streamReader as codexReader } from "./codex/stream.ts";
import { streamReader as geminiReader } from "./gemini/stream.ts";
import { streamReader as kimiReader } from "./kimi/stream.ts";

const readers = { codex: codexReader, gemini: geminiReader, kimi: kimiReader };
const requests = (n) => ({
  inputTokens: 100 * n,
  cacheReadTokens: 1000 * n,
  cacheWriteTokens: 0,
  outputTokens: 20 * n,
});

function recording(id, name) {
  const file = (path) => new URL(`${id}/recordings/${path}`, import.meta.url);
  const lines = existsSync(file(`${name}.jsonl`)) ? readFileSync(file(`${name}.jsonl`), "utf8").split("\n") : [];
  return { id, lines, exit: JSON.parse(readFileSync(file("exits.json"), "utf8"))[name] };
}

function play({ id, lines, exit }, request = { sessionId: null, sessionUsage: null }) {
  const events = [];
  const reader = readers[id]((event) => events.push(event), request);
  for (const line of lines) reader.read(line);
  return { events, ...reader.finish(exit, []) };
}

it.each([
  ["codex", requests(3), ["Edit /repo/hello.txt", "Shell /bin/bash -lc 'cat hello.txt'"]],
  ["gemini", requests(4), ["write_file hello.txt", "run_shell_command cat hello.txt"]],
  ["kimi", undefined, ["Write hello.txt", "Bash cat hello.txt"]],
])("reads %s's session, tools, reply and usage, whatever is on standard error", (id, usage, tools) => {
  const { events, ...result } = play(recording(id, "edit"));
  expect([result.text, result.usage, result.failure]).toEqual(["All done.", usage, undefined]);
  expect(events.filter(({ type }) => type === "session")).toHaveLength(1);
  expect(events.filter(({ type }) => type === "tool_use").map(({ text }) => text)).toEqual(tools);
});

it.each([
  ...Object.keys(readers).flatMap((id) => [
    [id, "no-key", "login"],
    [id, "error-401", "login"],
    [id, "error-429-quota", "quota"],
    [id, "error-429-rate", "rate_limit"],
    [id, "error-500", "outage"],
    [id, "resume-unknown", "session_lost"],
    [id, "sigterm", "error"],
  ]),
  ["codex", "api-unreachable", "outage"],
  ["codex", "unknown-model", undefined],
  ["codex", "commit-in-worktree", undefined],
  ["codex", "schema-invalid", undefined],
  ["gemini", "no-auth-setting", "login"],
  ["gemini", "resume-other-cwd", "session_lost"],
  ["gemini", "max-turns", "turns"],
  ["kimi", "resume-other-cwd", "session_lost"],
  ["kimi", "max-turns", "turns"],
])("takes %s's %s for a failure of the kind %s", (id, name, kind) => {
  expect(play(recording(id, name)).failure?.kind).toBe(kind);
});

it.each([
  ["codex", "Your input exceeds the context window of this model."],
  ["gemini", "The input token count (1200000) exceeds the maximum number of tokens allowed (1048576)."],
  ["kimi", "context.overflow: 400 Too long"],
])("knows an overflow of %s's context", (id, message) => {
  const lines = [
    JSON.stringify({ type: "turn.failed", error: { message } }),
    JSON.stringify({ type: "result", status: "error", error: { message } }),
  ];
  const exit = { exitCode: 1, stderr: `error: failed to run prompt: ${message}` };
  expect(play({ id, lines, exit }).failure.kind).toBe("context_overflow");
});

it.each(Object.keys(readers))("leaves the usage of a killed %s unknown, and knows one that is missing", (id) => {
  expect(play(recording(id, "sigterm")).usage).toBeUndefined();
  expect(play({ id, lines: [], exit: { exitCode: 127, stderr: "" } }).failure.kind).toBe("not_found");
});

it("takes what Codex's thread had used from its counters, and never goes below zero", () => {
  const resumed = recording("codex", "resume-2");
  const sessionId = JSON.parse(resumed.lines[0]).thread_id;
  const usageAfter = (sessionUsage) => play(resumed, { sessionId, sessionUsage }).usage;
  expect([requests(3), requests(9), null].map(usageAfter)).toEqual([requests(1), undefined, undefined]);
  expect(play(recording("codex", "resume-unknown-name"), { sessionId, sessionUsage: requests(3) }).usage).toEqual(
    requests(1),
  );
});

it("shows what an MCP tool gave Codex", () => {
  expect(play(recording("codex", "mcp-approved")).events).toContainEqual({
    type: "tool_result",
    text: "PONG-FROM-MCP",
  });
});

it("counts Gemini's router under its own model, and a resumed process from zero", () => {
  expect(play(recording("gemini", "edit"))).toMatchObject({
    model: "gemini-3.8-flash",
    portions: [{ model: "gemini-3.5-flash-lite", usage: requests(1) }, { usage: requests(3) }],
  });
  expect(play(recording("gemini", "resume-2")).usage).toEqual(requests(1));
});

it("joins Gemini's reply however it is cut into pieces", () => {
  const { lines, exit } = recording("gemini", "edit");
  const at = lines.findIndex((line) => line.includes("All done."));
  fc.assert(
    fc.property(fc.array(fc.string({ minLength: 1 }), { minLength: 1 }), (pieces) => {
      const deltas = pieces.map((content) => JSON.stringify({ type: "message", role: "assistant", content }));
      expect(play({ id: "gemini", lines: lines.toSpliced(at, 1, ...deltas), exit }).text).toBe(pieces.join(""));
    }),
    { seed: 1 },
  );
});

it("does not take what Kimi's commands printed for its own error", () => {
  const { lines, exit } = recording("kimi", "error-500");
  const stderr = `usage limit, provider.auth_error\n${exit.stderr}`;
  expect(play({ id: "kimi", lines, exit: { ...exit, stderr } }).failure.kind).toBe("outage");
});

it.each(Object.keys(readers))(
  "%s is not moved by stray text, unknown events, cut lines, repeats or a line of 10 MB",
  (id) => {
    const { lines, exit } = recording(id, "edit");
    const { events: _, ...expected } = play({ id, lines, exit });
    const cut = fc
      .tuple(fc.constantFrom(...lines.filter(Boolean)), fc.nat())
      .map(([line, length]) => line.slice(0, length % line.length));
    const noise = fc.array(fc.tuple(fc.nat(lines.length), fc.oneof(fc.string(), fc.json(), cut)));
    fc.assert(
      fc.property(noise, fc.nat(lines.length), (insertions, replayed) => {
        const whole = [...lines.slice(0, replayed), ...lines];
        const noisy = insertions.reduce((all, [at, line]) => all.toSpliced(at, 0, line), whole);
        expect(play({ id, lines: noisy, exit })).toMatchObject(expected);
      }),
      { seed: 1, numRuns: 50 },
    );
    const huge = lines.map((line) => line.replace(/"hello(\\n)?"/, `"${"x".repeat(10_000_000)}"`));
    const { events, ...result } = play({ id, lines: huge, exit });
    expect(result).toEqual(expected);
    expect(JSON.stringify(events).length).toBeLessThan(10_000);
  },
);
