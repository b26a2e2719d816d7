import { join } from "node:path";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { gitWorkspaces } from "../packages/adapters-git/src/index.ts";
import { hostProcesses } from "../packages/adapters-host/src/index.ts";
import { scratch } from "./support/scratch.ts";

const path = fc.constantFrom("a", "b", "folder", "folder/c", "folder/d", "é\u00a0x");
const replace = (name, make) =>
  `rm -rf '${name}'; [ -d folder ] || [ '${name.slice(0, 7)}' != folder/ ] || { rm -f folder; mkdir folder; }; ${make}`;
const edit = fc.oneof(
  { weight: 3, arbitrary: fc.tuple(path, fc.nat(1)).map(([name, text]) => replace(name, `echo ${text} >'${name}'`)) },
  // The same size and time as before.
  path.map(
    (name) => `[ ! -f '${name}' ] || { cp -p '${name}' ../time; echo 2 >'${name}'; touch -r ../time '${name}'; }`,
  ),
  path.map((name) => `[ ! -f '${name}' ] || chmod +x '${name}'`),
  path.map((name) => `rm -rf '${name}'`),
  fc.constantFrom("a", "b").map((name) => replace(name, `ln -s nowhere '${name}'`)),
  fc.constantFrom("b", "folder", "").map((name) => `echo ${name} >.gitignore`),
);

it("tells the tree that git itself would add, after any edits, also those that put things back", async () => {
  const box = scratch();
  const repo = box.repository({ a: "0\n", "folder/c": "0\n" });
  const processes = hostProcesses({ helperFolder: box.file("helpers"), dataFolder: box.file("data"), env: box.env });
  onTestFinished(() => processes.close());
  const folders = { worktrees: box.file("worktrees"), state: box.file("state"), temp: box.file("temp") };
  const repository = { id: "repo", name: "repo", path: repo.path, gitDir: join(repo.path, ".git") };
  const baseCommit = repo.git("rev-parse", "HEAD");
  const workspace = gitWorkspaces({ processes, folders }).open(
    { id: "run", repository, baseCommit, branch: "work" },
    box.env,
  );
  await workspace.create({ lfs: "skip", localFiles: [], signal: new AbortController().signal });

  const gitsOwn = "export GIT_INDEX_FILE=$PWD/../index; git read-tree HEAD; git add --all; git write-tree";
  const trees = new Set();
  for (const line of fc.sample(edit, { numRuns: 120, seed: 1 })) {
    const tree = box.at(workspace.path).sh(`${line}\n${gitsOwn}`);
    expect([line, (await workspace.inspect()).tree]).toEqual([line, tree]);
    trees.add(tree);
  }
  expect(trees.size).toBeGreaterThan(30);
});
