import { createHash } from "node:crypto";
import { lstatSync, realpathSync } from "node:fs";
import { join } from "node:path";

export const sha256 = (content: Buffer | string) => createHash("sha256").update(content).digest("hex");

function statOf(file: string) {
  try {
    return lstatSync(file);
  } catch {
    return undefined;
  }
}

/** Walks down one name at a time, so that no link is ever followed. Gives the file, or why not. */
export function walkTo(root: string, path: string) {
  let file = realpathSync.native(root);
  for (const name of path.split("/").filter(Boolean)) {
    file = join(file, name);
    const stats = statOf(file);
    if (!stats) return "missing";
    if (stats.isSymbolicLink()) return "link";
  }
  // A file system that ignores case or has short names knows one file by several paths, and the rules saw only this one.
  return realpathSync.native(file) === file ? { file, stats: lstatSync(file) } : "misspelt";
}
