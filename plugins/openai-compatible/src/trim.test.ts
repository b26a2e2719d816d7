import fc from "fast-check";
import { expect, it } from "vitest";
import { sizeOf, trim } from "./trim.ts";

const results = fc.array(fc.nat(3000), { minLength: 1, maxLength: 3 });
const conversations = fc.array(fc.array(results, { maxLength: 5 }), { minLength: 1, maxLength: 3 }).map((turns) =>
  turns.flatMap((exchanges, turn) => [
    { role: "user", content: `Prompt ${turn}` },
    ...exchanges.flatMap((sizes, exchange) => {
      const id = (at) => `${turn}-${exchange}-${at}`;
      return [
        { role: "assistant", content: "", tool_calls: sizes.map((_, at) => ({ id: id(at) })) },
        ...sizes.map((size, at) => ({ role: "tool", tool_call_id: id(at), content: "é😀x".repeat(size >> 2) })),
      ];
    }),
    ...(turn < turns.length - 1 ? [{ role: "assistant", content: `Reply ${turn}` }] : []),
  ]),
);
const called = (messages) => messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id));
const answered = (messages) => messages.flatMap(({ tool_call_id }) => tool_call_id ?? []);

it("fits the limit, keeps the prompt and the newest exchanges, and never parts a call from its result", () => {
  fc.assert(
    fc.property(conversations, fc.integer({ min: 2000, max: 40_000 }), (messages, limit) => {
      const trimmed = trim(messages, limit);
      expect(sizeOf(trimmed)).toBeLessThanOrEqual(limit);
      expect(trimmed.length === messages.length && sizeOf(trimmed) === sizeOf(messages)).toBe(
        sizeOf(messages) <= limit,
      );
      expect(trimmed[0].role).toBe("user");
      expect(trimmed).toContain(messages.findLast(({ role }) => role === "user"));
      expect(trimmed.at(-1).tool_call_id).toBe(messages.at(-1).tool_call_id);
      expect(answered(trimmed)).toEqual(called(trimmed));
      expect(called(trimmed)).toEqual(called(messages).slice(called(messages).length - called(trimmed).length));
      expect(trimmed.every(({ content }) => content.isWellFormed())).toBe(true);
      expect(trim(trimmed, limit)).toEqual(trimmed);
    }),
    { seed: 1, numRuns: 200 },
  );
});
