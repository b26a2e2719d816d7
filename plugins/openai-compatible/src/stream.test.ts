import fc from "fast-check";
import { expect, it } from "vitest";
import { completionReader } from "./stream.ts";

const event = (value) => `data: ${JSON.stringify(value)}\n\n`;
const delta = (fields) => event({ model: "m", choices: [{ delta: fields }], usage: null });
const ending = [
  event({ choices: [{ delta: {}, finish_reason: "stop" }] }),
  event({
    choices: [],
    usage: { prompt_tokens: 30, completion_tokens: 7, prompt_tokens_details: { cached_tokens: 20 } },
  }),
  "data: [DONE]\n\n",
];
const usage = { inputTokens: 10, outputTokens: 7, cacheReadTokens: 20, cacheWriteTokens: 0 };

function read(text, sizes = [65_536]) {
  const reader = completionReader();
  const bytes = Buffer.from(text);
  for (let at = 0, turn = 0; at < bytes.length; turn++)
    reader.feed(bytes.subarray(at, (at += sizes[turn % sizes.length])));
  return reader.finish();
}

const pieces = fc.array(fc.string({ unit: "grapheme" }), { maxLength: 5 });
const sizes = fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 1 });
const stray = fc.constantFrom("", ": ping\n\n", "Warning: stray\n", "data: null\n\n", event({ future: 1 }), "cut");

it("gives the same answer under any chunking, line ending, stray text, cut line and numbering of calls", () => {
  const numbering = fc.constantFrom(
    (index) => index,
    () => 0,
    () => undefined,
  );
  const inputs = [pieces, fc.array(pieces, { maxLength: 3 }), numbering, sizes, fc.array(stray), fc.boolean()];
  fc.assert(
    fc.property(...inputs, (words, calls, number, chunks, noise, crlf) => {
      const events = [
        ...words.map((content) => delta({ content })),
        ...calls.flatMap((parts, at) => [
          delta({ tool_calls: [{ index: number(at), id: `id${at}`, function: { name: `T${at}` } }] }),
          ...parts.map((part) => delta({ tool_calls: [{ index: number(at), function: { arguments: part } }] })),
        ]),
        ...ending,
      ];
      const text = events
        .map((one, at) => (noise[at] === "cut" ? `${one.slice(0, 10)}\n` : (noise[at] ?? "")) + one)
        .join("");
      const completion = read(crlf ? text.replaceAll("\n", "\r\n") : text, chunks);
      expect(completion).toMatchObject({
        text: words.join(""),
        calls: calls.map((parts, at) => ({ id: `id${at}`, function: { name: `T${at}`, arguments: parts.join("") } })),
        usage,
      });
      expect(completion.failure).toBeUndefined();
    }),
    { seed: 1, numRuns: 200 },
  );
});

it("takes an answer that breaks off for an outage", () => {
  const text = delta({ content: "Half" }) + ending[0];
  fc.assert(
    fc.property(fc.nat(text.trimEnd().length - 1), (at) => {
      expect(read(text.slice(0, at)).failure?.kind).toBe("outage");
    }),
    { seed: 1 },
  );
});

it("reads a line of 10 MB, and passes over a stray one", () => {
  const content = "x".repeat(10_000_000);
  const completion = read([`${content}\n`, delta({ content }), ...ending].join(""), [16_384]);
  expect([completion.text.length, completion.usage]).toEqual([content.length, usage]);
});

it("leaves out usage that was not reported", () => {
  expect(read(delta({ content: "Hi" }) + ending[0]).usage).toBeUndefined();
});

it.each([
  [event({ error: { message: "Context size has been exceeded" } }), "context_overflow"],
  ['error: {"code":400,"message":"the request exceeds the available context size"}\n\n', "context_overflow"],
  [event({ error: { code: 503, message: "Loading model" } }), "outage"],
])("finds the error in %s", (text, kind) => {
  expect(read(`${text}data: [DONE]\n\n`).failure.kind).toBe(kind);
});
