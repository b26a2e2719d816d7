import { randomUUID } from "node:crypto";
import { copyFileSync, mkdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import type { GitOptions } from "../git.ts";
import { confineFilters } from "./enclose.ts";
import type { Site } from "./site.ts";

/** Git rereads any file that is as new as the index, so a copy must never look newer than its original. */
export function copyIndex(from: string, to: string) {
  const seconds = Math.floor(statSync(from).mtimeMs / 1000);
  copyFileSync(from, to);
  utimesSync(to, seconds, seconds);
}

export type IndexOptions = Pick<GitOptions, "confinement"> & { env: { GIT_INDEX_FILE: string } };

/**
 * Runs git on a throw-away copy of the index as it was just after checkout. Flags that an agent sets in the worktree's
 * own index hide nothing from it, and files that were never touched need not be read again.
 */
export async function withFreshIndex<Value>(
  site: Site,
  pristine: string,
  work: (options: IndexOptions) => Promise<Value>,
) {
  const folder = join(site.stateFolder, `index-${randomUUID()}`);
  const index = join(folder, "index");
  mkdirSync(folder);
  try {
    copyIndex(pristine, index);
    return await work({ env: { GIT_INDEX_FILE: index }, confinement: await confineFilters(site, folder) });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export const pristineIndex = (site: Site) => join(site.stateFolder, "pristine-index");
