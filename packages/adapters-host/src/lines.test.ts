import fc from "fast-check";
import { expect, it } from "vitest";
import { lineSplitter } from "./lines.ts";

function split(chunks, limit) {
  const lines = [];
  const splitter = lineSplitter((line) => lines.push(line), limit);
  for (const chunk of chunks) splitter.push(chunk);
  splitter.end();
  return lines;
}

it("gives the same lines however the bytes are cut", () => {
  const line = fc.string({ unit: "grapheme" }).filter((text) => !/[\r\n]/.test(text));
  fc.assert(
    fc.property(fc.array(line), fc.array(fc.nat(200)), fc.constantFrom("\n", "\r\n"), (lines, cuts, ending) => {
      const bytes = Buffer.from(lines.map((text) => text + ending).join(""));
      const edges = [0, ...cuts.toSorted((a, b) => a - b), Infinity];
      expect(split(edges.slice(1).map((end, index) => bytes.subarray(edges[index], end)))).toEqual(lines);
    }),
    { seed: 1 },
  );
});

it("cuts an overlong line, and keeps a last one that has no newline", () => {
  expect(
    split(
      ["abc", "defgh\nend"].map((text) => Buffer.from(text)),
      4,
    ),
  ).toEqual(["abcd", "end"]);
});
