import fc from "fast-check";
import { expect, it } from "vitest";
import { csv, unguardCell } from "./csv.ts";

it("keeps text text, and leaves the unknown empty", () => {
  expect(csv([["=1+1", " @a", 'a,"b"\n', -1, null]])).toBe(`'=1+1,' @a,"a,""b""\n",-1,\r\n`);
});

it("starts no formula wherever a spreadsheet splits it, and can be read back", () => {
  const piece = fc.constantFrom("=", "+", "-", "@", "＝", "- ", "f(", "'", '"', " ", ";", "\t", "\r", "\n", "a");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
      const text = pieces.join("");
      const written = csv([[text]]).slice(0, -2);
      const harmless = written.replace(
        /([\r\n]) *- [^(\r\n]*(?=[\r\n])/g,
        (item, start) => start + item.slice(1).replace("-", "x"),
      );
      expect(harmless.split(/[;\t\r\n]/).filter((cell) => /^[" ]*[=+\-@＝]/.test(cell))).toEqual([]);
      expect(unguardCell(written.startsWith('"') ? written.slice(1, -1).replaceAll('""', '"') : written)).toBe(text);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
