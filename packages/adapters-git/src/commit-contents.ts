import { type CommitContents, refuse } from "@railyard/core";
import { readBlobs } from "./blobs.ts";
import { asLines, explain, type Git, linesOf } from "./git.ts";

const LARGEST_FILE_BYTES = 16 * 1024 * 1024;
const BATCH_BYTES = 32 * 1024 * 1024;
const SUBMODULE = "160000";

/** A push sends the real objects, whatever `git replace` shows in their place. */
const env = { GIT_NO_REPLACE_OBJECTS: "1" };

const decode = (bytes: Buffer) => bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf16le" : "utf8");

/** The blob of each file that is new or changed, by its path. */
async function blobsSince(git: Git, commit: string, parent: string | undefined) {
  const flags = ["-r", "-z", "--no-commit-id", "--find-renames=100%", "--diff-filter=AMT"];
  const fields = await git.list(["diff-tree", ...flags, parent ?? "--root", commit], { env });
  const blobs = new Map<string, string>();
  for (let index = 0; index + 1 < fields.length; index += 2) {
    const [, mode, , blob = ""] = fields[index]?.split(" ") ?? [];
    if (mode !== SUBMODULE) blobs.set(fields[index + 1] ?? "", blob);
  }
  return blobs;
}

interface Written {
  path: string;
  blob: string;
}

async function* read(git: Git, files: readonly Written[]) {
  const blobs = await readBlobs(
    git,
    files.map(({ blob }) => blob),
    { env },
  );
  for (const [index, { path }] of files.entries()) yield { path, text: blobs[index] ? decode(blobs[index]) : null };
}

async function* written(git: Git, commit: string, [first, ...others]: readonly string[]) {
  const elsewhere = await Promise.all(others.map((parent) => blobsSince(git, commit, parent)));
  const files = [...(await blobsSince(git, commit, first))].filter(([path]) => elsewhere.every((one) => one.has(path)));
  if (files.length === 0) return;
  const stdin = asLines(files.map(([, blob]) => blob));
  const sizes = linesOf(await git.run(["cat-file", "--batch-check=%(objectsize)"], { env, stdin })).map(Number);

  let batch: Written[] = [];
  let total = 0;
  for (const [index, [path, blob]] of files.entries()) {
    const bytes = sizes[index] ?? NaN;
    if (Number.isNaN(bytes)) throw refuse("git_failed", `${path} of ${commit} cannot be read. Run \`git fsck\`.`);
    if (bytes > LARGEST_FILE_BYTES) {
      yield { path, text: null };
      continue;
    }
    batch.push({ path, blob });
    total += bytes;
    if (total < BATCH_BYTES) continue;
    yield* read(git, batch);
    batch = [];
    total = 0;
  }
  yield* read(git, batch);
}

export const commitContents = (git: Git): CommitContents => ({
  async beyond(commit, others) {
    const flags = ["--reverse", "--topo-order", "--ignore-missing"];
    return linesOf(await git.run(["rev-list", ...flags, commit, "--not", ...others, "--"], { env }));
  },

  async header(commit) {
    const [header = "", ...message] = (await git.run(["cat-file", "commit", commit], { env })).split("\n\n");
    const parents = [...header.matchAll(/^parent (\w+)$/gm)].map(([, parent = ""]) => parent);
    return { parents, message: message.join("\n\n") };
  },

  written: (commit, parents) => written(git, commit, parents),

  async present(commits, values) {
    if (commits.length === 0 || values.length === 0) return [];
    const plain = ["--no-color", "--no-line-number", "--no-column", "--no-textconv", "-h"];
    const { exitCode, stdout, stderr } = await git.attempt(
      ["grep", ...plain, "--text", "--only-matching", "--fixed-strings", "-f", "-", ...commits, "--", ":/"],
      { env, stdin: asLines(values) },
    );
    if (exitCode !== 0 && exitCode !== 1) throw refuse("git_failed", `git grep failed: ${explain(stderr)}`);
    // Of two values that overlap, git prints only the longer.
    const found = [...new Set(linesOf(stdout))].join("\n");
    return values.filter((value) => found.includes(value));
  },
});
