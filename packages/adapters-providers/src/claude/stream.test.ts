import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { prices } from "./prices.ts";
import { streamReader } from "./stream.ts";

// Claude Code 2.1.358 against a stand-in whose every answer is 100 input, 1000 cache-read, 10 cache-write and 20 output tokens.
const recording = (name) => readFileSync(new URL(`recordings/${name}.jsonl`, import.meta.url), "utf8").split("\n");
const requests = (n) => ({
  inputTokens: 100 * n,
  cacheReadTokens: 1000 * n,
  cacheWriteTokens: 10 * n,
  outputTokens: 20 * n,
});

function play(lines, resumed = false) {
  const events = [];
  const reader = streamReader((event) => events.push(event), resumed);
  for (const line of lines) reader.read(line);
  return { events, ...reader.finish({ exitCode: 1, stderr: "" }) };
}

it("reads the session, what happened, and the cost", () => {
  const { events, ...result } = play(recording("edit"));
  expect(result).toMatchObject({ text: "All done.", usage: requests(3), costUsd: expect.closeTo(0.00315, 6) });
  expect(result.failure).toBeUndefined();
  expect(events[0]).toMatchObject({ type: "session" });
  expect(events.filter(({ type }) => type === "tool_use").map(({ text }) => text)).toEqual([
    "Write hello.txt",
    "Bash cat hello.txt",
  ]);
});

it("counts only the turn after a resume, though the total is the session's", () => {
  expect(play(recording("resume-2"), true)).toMatchObject({ usage: requests(1), costUsd: expect.closeTo(0.00105, 6) });
});

it("leaves a resumed turn's cost unknown where only the session's total is given", () => {
  const older = recording("resume-2").map((line) => line.replace("model_usage_since_last_result", "other"));
  expect(play(older, true).costUsd).toBeUndefined();
});

it("counts the request that went past the budget", () => {
  expect(play(recording("max-budget"))).toMatchObject({ usage: requests(2), failure: { kind: "budget" } });
});

it("reports what a killed turn was seen to use, each message once, and no cost", () => {
  const lines = recording("edit").filter((line) => !line.includes('"type":"result"'));
  const { events, costUsd, failure } = play([...lines, ...lines]);
  expect(events.findLast(({ type }) => type === "usage").usage).toEqual({ ...requests(3), outputTokens: 3 });
  expect([costUsd, failure.kind]).toEqual([undefined, "error"]);
});

it.each([
  ["no-key", "login"],
  ["error-401-no-retries", "login"],
  ["error-429-quota-oauth", "quota"],
  ["error-429-quota", "quota"],
  ["error-429-rate", "rate_limit"],
  ["error-500", "outage"],
  ["max-turns", "turns"],
  ["resume-unknown", "session_lost"],
  ["sigterm", "error"],
])("takes %s for a failure of the kind %s", (name, kind) => {
  expect(play(recording(name)).failure.kind).toBe(kind);
});

it.each([
  ["schema", { verdict: "approve" }],
  ["schema-never-given", undefined],
  ["schema-always-invalid", undefined],
])("gives the structured reply of %s", (name, reply) => {
  const result = play(recording(name));
  expect([result.reply, result.failure]).toEqual([reply, undefined]);
});

describe("two messages that come while the last answer is on its way", () => {
  function steered(lines) {
    const read = [];
    const reader = streamReader((event) => event.type === "read" && read.push(event.messageId), false);
    reader.expect("11111111-1111-4111-8111-111111111111", "a");
    reader.expect("msg_abc", "b");
    for (const line of lines) reader.read(line);
    return { read, ...reader.finish({ exitCode: null, stderr: "" }) };
  }
  const late = recording("steering-late");

  it("get a second result, and the call costs both", () => {
    const both = { text: "Second", usage: requests(2), costUsd: expect.closeTo(0.0021, 6), read: ["a", "b"] };
    expect(steered(late)).toMatchObject(both);
  });

  it("leave the call unfinished if it is killed before that result", () => {
    const cut = late.findLastIndex((line) => line.includes('"type":"result"'));
    expect(steered(late.slice(0, cut))).toMatchObject({ failure: { kind: "error" }, usage: { inputTokens: 200 } });
  });

  it("are not read if a limit keeps them from the model, though Claude echoes one", () => {
    const stopped = { read: [], failure: { kind: "budget" }, usage: requests(1), costUsd: expect.closeTo(0.00105, 6) };
    expect(steered(recording("steering-budget"))).toMatchObject(stopped);
  });
});

it("is not moved by stray text, unknown events or cut lines", () => {
  const lines = recording("edit");
  const { events: _, ...expected } = play(lines);
  const cut = fc.tuple(fc.constantFrom(...lines), fc.nat(200)).map(([line, length]) => line.slice(0, length));
  const noise = fc.array(fc.tuple(fc.nat(lines.length), fc.oneof(fc.string(), fc.json(), cut)));
  fc.assert(
    fc.property(noise, (insertions) => {
      const noisy = insertions.reduce((all, [at, line]) => all.toSpliced(at, 0, line), lines);
      expect(play(noisy)).toMatchObject(expected);
    }),
    { seed: 1 },
  );
});

it("splits the usage by model", () => {
  const { model, portions } = play(recording("edit"));
  expect(portions).toEqual([{ model, usage: requests(3) }]);
});

it("tells of the quota window, and of its reset", () => {
  const { events, failure } = play(recording("error-429-quota-oauth"));
  const resetsAt = "2026-12-25T09:41:39.000Z";
  expect(events).toContainEqual({ type: "quota", window: { name: "five_hour", status: "exhausted", resetsAt } });
  expect(failure.resetsAt).toBe(resetsAt);
});

it.each(["repo-hooks", "accept-edits-only", "mcp"])("finds the session and the success of %s", (name) => {
  const { events, failure } = play(recording(name));
  expect([events[0].type, failure]).toEqual(["session", undefined]);
});

it("takes an interrupt for a failure, though the exit code is 0", () => {
  const reader = streamReader(() => {}, false);
  reader.read('{"type":"result","subtype":"error_during_execution","is_error":true,"terminal_reason":"aborted_tools"}');
  expect(reader.finish({ exitCode: 0, stderr: "" }).failure.kind).toBe("error");
});

it.each([
  [4, ["opus", "claude-opus-5-5", "claude-opus-5-5-20260901", "claude-opus-5-5[1m]", "claude-opus-6"]],
  [
    5,
    ["claude-opus-4", "claude-opus-4-1-20250805", "claude-opus-5", "claude-opus-5-20260601", "claude-opus-5@20260601"],
  ],
  [5, ["us.anthropic.claude-opus-4-6-v1", "claude-opus-5[1m]"]],
  [3, ["sonnet", "claude-sonnet-4-6"]],
  [1, ["claude-haiku-4-5-20251001"]],
  [10, ["claude-fable-5"]],
])("asks $%d for a million input tokens of %j", (input, ids) => {
  const patternOf = (model) => new RegExp(`^${model.replaceAll(/[.[]/g, "\\$&").replaceAll("*", ".*")}$`);
  for (const id of ids) expect(prices.find(({ model }) => patternOf(model).test(id)).input).toBe(input);
});
