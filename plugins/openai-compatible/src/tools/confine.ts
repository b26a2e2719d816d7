import { lstat, realpath } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";

/** In any case, since a file system may ignore it. */
export const isInGit = (path: string) => path.split(sep).some((name) => name.toLowerCase() === ".git");

/** Where a path leads once its links are followed, whether or not its end exists. */
async function destination(path: string): Promise<string> {
  const exists = await lstat(path).then(
    () => true,
    () => false,
  );
  return exists ? realpath(path) : join(await destination(dirname(path)), basename(path));
}

/** A path without links, inside the worktree and outside `.git`. Anything else is refused. */
export async function confine(cwd: string, given: string) {
  const root = await realpath(cwd);
  const named = resolve(root, given);
  const absolute = await destination(named).catch(() => {
    throw new Error(`${given} goes through a broken link. Use another path.`);
  });
  const inside = relative(root, absolute);
  if (inside.split(sep)[0] === "..") throw new Error(`${given} is outside the worktree. Use a path inside it.`);
  if (isInGit(inside) || isInGit(relative(root, named))) throw new Error(`${given} belongs to git. Leave .git alone.`);
  return { absolute, inside };
}
