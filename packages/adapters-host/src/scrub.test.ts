import { readFileSync, symlinkSync } from "node:fs";
import { expect, it } from "vitest";
import { scratch, writeFiles } from "../../../test/support/scratch.ts";
import { scrubStreams } from "./scrub.ts";

const VALUE = "ouvre-toi-sésame";
const MASKED = "[masked]*********";

it.each([-17, -9, -1, 0, 1])("masks a value %i bytes from the end of a chunk, at the same length", async (offset) => {
  const box = scratch();
  const before = ".".repeat(1024 * 1024 + offset);
  writeFiles(box.root, { "step/1/stdout": `${before}${VALUE}\n${VALUE}` });
  await scrubStreams(box.file("step"), [VALUE, "ouvre-toi"]);
  expect(readFileSync(box.file("step/1/stdout"), "utf8").slice(before.length)).toBe(`${MASKED}\n${MASKED}`);
});

it("changes no other file", async () => {
  const box = scratch();
  const files = { mine: VALUE, "step/2-leftovers/stdout": VALUE, "step/1/settings.json": VALUE };
  writeFiles(box.root, files);
  symlinkSync(box.file("mine"), box.file("step/1/stdout"));
  await scrubStreams(box.file("step"), [VALUE]);
  expect(Object.keys(files).map((path) => readFileSync(box.file(path), "utf8"))).toEqual([VALUE, VALUE, VALUE]);
});
