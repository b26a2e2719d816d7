import fc from "fast-check";
import { expect, it } from "vitest";
import { patchBetween } from "./patch.ts";

const text = fc.string({
  unit: fc.constantFrom("a", "b", "\n", "\n", "🚂", "🚃"),
  minLength: 1,
  maxLength: 60,
  size: "max",
});

it("names a stretch that occurs once, and whose replacement gives the edited text", () => {
  fc.assert(
    fc.property(text, text, text, text, (head, old, fresh, tail) => {
      const [before, after] = [head + old + tail, head + fresh + tail];
      const { oldText, newText } = patchBetween(before, after);
      expect(before.indexOf(oldText)).toBe(before.lastIndexOf(oldText));
      expect(before.replace(oldText, () => newText)).toBe(after);
      expect(oldText + newText).not.toMatch(/\p{Cs}/u);
    }),
    { seed: 6 },
  );
});
