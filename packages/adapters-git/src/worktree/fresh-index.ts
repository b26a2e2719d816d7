import { randomUUID } from "node:crypto";
import { copyFile, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import type { Site } from "./site.ts";

/** Git rereads any file that is as new as the index, so a copy must never look newer than its original. */
export async function copyIndex(from: string, to: string) {
  const seconds = Math.floor((await stat(from)).mtimeMs / 1000);
  await copyFile(from, to);
  await utimes(to, seconds, seconds);
}

/**
 * Runs git on a throw-away copy of the index as it was just after checkout. Flags that an agent sets in the worktree's
 * own index hide nothing from it, and files that were never touched need not be read again.
 */
export async function withFreshIndex<Value>(
  site: Site,
  pristine: string,
  work: (env: { GIT_INDEX_FILE: string }) => Promise<Value>,
) {
  const index = join(site.stateFolder, `index-${randomUUID()}`);
  await copyIndex(pristine, index);
  try {
    return await work({ GIT_INDEX_FILE: index });
  } finally {
    await rm(index, { force: true });
  }
}

export const pristineIndex = (site: Site) => join(site.stateFolder, "pristine-index");
