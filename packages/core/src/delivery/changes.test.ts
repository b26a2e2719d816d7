import fc from "fast-check";
import { expect, it } from "vitest";
import { scratch } from "../../../../test/support/scratch.ts";
import { changedFiles } from "./changes.ts";

const patchOf = (repo) => `${repo.git("diff-tree", "--patch", "--find-renames", "HEAD~", "HEAD")}\n`;

it("reads every kind of change that git writes", () => {
  const moved = "one\ntwo\nthree\nfour\n";
  const repo = scratch().repository({ "old name": moved, gone: "bye\n", tool: "x\n", link: "file\n", edit: "-- a\n" });
  repo.sh("git mv 'old name' 'né w'; rm gone link; chmod +x tool; ln -s tool link");
  repo.commit({ edit: "++ b\ndiff --git a/x b/x\n", image: "\0\x01", empty: "", huge: "line\n".repeat(50_000) });
  const files = Object.fromEntries(changedFiles(patchOf(repo)).map((file) => [file.path, file]));
  expect(files).toMatchObject({
    "né w": { status: "renamed", oldPath: "old name", hunks: "" },
    gone: { status: "removed", removed: 1 },
    tool: { status: "modified", mode: "100755" },
    link: { status: "modified", mode: "120000", added: 1, removed: 1 },
    edit: { added: 2, removed: 1, mode: null, hunks: "@@ -1 +1,2 @@\n--- a\n+++ b\n+diff --git a/x b/x" },
    image: { status: "added", binary: true },
    empty: { status: "added", hunks: "" },
    huge: { added: 50_000, hunks: null },
  });
  expect(Object.keys(files)).toHaveLength(8);
  expect(changedFiles(patchOf(repo), "huge")).toMatchObject([{ hunks: expect.stringContaining("+line") }]);
});

it("gives back any path as it is", () => {
  const name = fc.string({
    unit: fc.constantFrom(...'ab "\\\t\né語-@'.split(""), " b", "🚂"),
    minLength: 1,
    maxLength: 8,
  });
  const paths = [
    ...new Set(fc.sample(fc.tuple(name, name), { seed: 6, numRuns: 100 }).map(([folder, file]) => `${folder}/${file}`)),
  ];
  const repo = scratch().repository();
  repo.commit(Object.fromEntries(paths.map((path, index) => [path, `${index}\n`])));
  expect(new Set(changedFiles(patchOf(repo)).map(({ path }) => path))).toEqual(new Set(paths));
});
