// FUZZ_RUNS sets how many texts each parser gets, a fiftieth as many floods, and how long these are. FUZZ_SEED chooses others.
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { changesBetween } from "../packages/adapters-git/src/checkout/changes.ts";
import { changedFiles } from "../packages/core/src/delivery/changes.ts";
import { flooded, floods, texts, unlessItHangs } from "./support/fuzz.ts";
import { judge, parsers } from "./support/parsers.ts";
import { scratch } from "./support/scratch.ts";

const [numRuns, seed] = [Number(process.env.FUZZ_RUNS ?? 50), Number(process.env.FUZZ_SEED ?? 1)];
const timeout = 60_000 + 600 * numRuns;

describe.each(Object.entries(parsers))("%s", { timeout }, (_, parser) => {
  const survives = async (text) => judge(await unlessItHangs(() => parser.read(text)), text);

  it("may be any text", () => fc.assert(fc.asyncProperty(texts(parser), survives), { seed, numRuns }));

  it("may repeat anything at length", () =>
    fc.assert(
      fc.asyncProperty(floods(parser), (flood) =>
        survives(flooded(flood, Math.min(parser.flood ?? 200_000, 300 * numRuns))),
      ),
      { seed, numRuns: Math.ceil(numRuns / 50), endOnFailure: true },
    ));
});

it(
  "reads the same changes from git's patch and from its counts, whatever the files are called and hold",
  { timeout },
  async () => {
    const name = fc.string({ unit: fc.constantFrom(...'ab "\\\t\né-@:'.split(""), " b/", "🚂"), maxLength: 6 });
    const line = fc.constantFrom("", "a", "-- a", "++ b", "@@ -1 +1 @@", "diff --git a/a b/a", "\\ No", "\r", "\0");
    const content = fc.array(line, { maxLength: 6 }).map((all) => all.join("\n"));
    const file = fc.record({ from: name, to: name, before: content, after: content, moves: fc.boolean() });
    const files = fc.sample(file, { seed, numRuns: Math.min(numRuns, 5000) });
    const repo = scratch().repository(
      Object.fromEntries(files.map(({ from, before }, at) => [`${from}${at}`, before])),
    );
    repo.git("rm", "-rq", ".");
    repo.commit(
      Object.fromEntries(
        files.map(({ from, to, before, after, moves }, at) =>
          moves ? [`${to}${at}`, before] : [`${from}${at}`, after],
        ),
      ),
    );

    const git = { attempt: async (args) => ({ ok: true, stdout: repo.git(...args) }) };
    const counted = await changesBetween(git, "HEAD~", "HEAD");
    const patched = changedFiles(`${repo.git("diff-tree", "--patch", "--find-renames", "HEAD~", "HEAD")}\n`);
    expect(counted.length).toBeGreaterThan(files.length / 2);
    // Git counts a binary file that only moved as binary, and says nothing of that in a patch.
    expect(patched).toMatchObject(counted.map((change) => ({ ...change, binary: expect.any(Boolean) })));
  },
);
