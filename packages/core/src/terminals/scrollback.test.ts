import fc from "fast-check";
import { expect, it } from "vitest";
import { makeScrollback } from "./scrollback.ts";

const LIMIT = 40;
const printed = fc.string({ unit: fc.constantFrom("a", "\n", "é", "😀"), maxLength: 30 });

it("gives a reader whole characters in order, and says how much it has missed", () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(printed, fc.integer({ min: 1, max: 20 })), { size: "medium" }), (moves) => {
      const scrollback = makeScrollback(LIMIT);
      let [all, position] = ["", 0];
      function read(most: number) {
        const piece = scrollback.read(position, most);
        if (!piece) return false;
        expect(piece).toMatchObject({ text: all.slice(position + piece.skipped, piece.id), replayed: false });
        expect(piece.text).not.toMatch(/\p{Surrogate}/u);
        position = piece.id;
        return true;
      }
      for (const move of moves)
        if (typeof move === "number") read(move);
        else {
          scrollback.append(move);
          all += move;
        }
      while (read(7));
      expect(position).toBe(all.length);

      const { text = "", replayed = true } = scrollback.read(0, Infinity) ?? {};
      expect(replayed && all.endsWith(text)).toBe(true);
      expect(text.length).toBeLessThanOrEqual(LIMIT * 1.25);
      expect(text.length).toBeGreaterThanOrEqual(Math.min(all.length, LIMIT / 2));
    }),
    { seed: 11 },
  );
});
