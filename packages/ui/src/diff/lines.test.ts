import fc from "fast-check";
import { expect, it } from "vitest";
import { scratch } from "../../../../test/support/scratch.ts";
import { changedFiles } from "../../../core/src/delivery/changes.ts";
import { linesOf, visible } from "./lines.ts";

it("numbers each line as it stands in the old file and the new", () => {
  const file = fc.array(fc.constantFrom("a", "b", "", "+c", "-d", "@@ -9 +9 @@", "\\ e"), {
    minLength: 1,
    maxLength: 40,
    size: "max",
  });
  const pairs = fc.sample(fc.tuple(file, file), { seed: 6, numRuns: 60 });
  const side = (which) => Object.fromEntries(pairs.map((pair, index) => [index, pair[which].join("\n")]));
  const repo = scratch().repository(side(0));
  repo.commit(side(1));
  const files = changedFiles(repo.git("diff-tree", "--patch", "HEAD~", "HEAD"));
  expect(files.length).toBeGreaterThan(50);
  for (const { path, hunks } of files) {
    const lines = linesOf(hunks);
    const [before, after] = pairs[path];
    for (const line of lines.filter(({ kind }) => kind === "context" || kind === "removed"))
      expect(line.text).toBe(before[line.oldNumber - 1]);
    for (const line of lines.filter(({ kind }) => kind === "context" || kind === "added"))
      expect(line.text).toBe(after[line.newNumber - 1]);
  }
});

it("spells out a character that would reorder code", () => {
  expect(visible("if (admin\u202e) {\r")).toBe("if (admin‹U+202E›) {");
});
