// A run asks for its tree eight times, and mostly a few plain files differ from the checkout, the same as last time.
// Then one git process tells the tree, in place of four.
import { createHash } from "node:crypto";
import { closeSync, constants, lstatSync, openSync, readFileSync } from "node:fs";
import { pristineIndex, withFreshIndex } from "./fresh-index.ts";
import { type Site, stateFile } from "./site.ts";

const MOST_FILES = 200;
const MOST_BYTES = 2 * 1024 * 1024;
/** No ref need hold the tree, so after a while git may have collected it. */
const TRUSTED_MS = 30_000;

const last = stateFile<{ contents: string; tree: string; atMs: number }>("last-tree.json");

/** An agent at work may have put a pipe or a link there since it was looked at, and that must not hold the server up. */
function bytesOf(file: Buffer) {
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  try {
    return readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Digests of the files' bytes and modes, and of their times. Undefined unless each is a plain file or gone. */
function digestsOf(site: Site, names: readonly string[]) {
  const [contents, times] = [createHash("sha256"), createHash("sha256")];
  let bytes = 0;
  try {
    for (const name of names) {
      const file = Buffer.concat([Buffer.from(`${site.path}/`), Buffer.from(name, "latin1")]);
      const stats = lstatSync(file, { throwIfNoEntry: false });
      if (stats && (!stats.isFile() || (bytes += stats.size) > MOST_BYTES)) return undefined;
      const content = stats ? bytesOf(file) : "";
      contents.update(`${name}\0${stats?.mode} ${content.length}\0`).update(content);
      times.update(`${stats?.ino} ${stats?.ctimeMs}\0`);
    }
  } catch {
    return undefined;
  }
  return { contents: contents.digest("hex"), times: times.digest("hex") };
}

/**
 * The tree of the checkout with these files as they now are. `names` are bytes, and all that may differ from it.
 * Undefined where that takes more care.
 */
export async function treeWithChanged(site: Site, names: readonly string[]) {
  const before = names.length > MOST_FILES ? undefined : digestsOf(site, names);
  if (!before) return undefined;
  const known = last.read(site);
  if (known?.contents === before.contents && Math.abs(Date.now() - known.atMs) < TRUSTED_MS) return known.tree;

  const tree = await withFreshIndex(site, pristineIndex(site), async (options) => {
    const listed = { ...options, stdin: `${names.join("\0")}\0`, encoding: "latin1" } as const;
    const update = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
    const isStaged = names.length === 0 || (await site.git.attempt(update, listed)).ok;
    return isStaged ? site.git.run(["write-tree"], options) : undefined;
  });
  // An agent may be at work, and then git may have read other bytes.
  const after = digestsOf(site, names);
  if (tree && after?.contents === before.contents && after.times === before.times)
    last.write(site, { contents: before.contents, tree, atMs: Date.now() });
  return tree;
}
