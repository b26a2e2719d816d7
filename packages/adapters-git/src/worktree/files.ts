import { constants, existsSync, lstatSync } from "node:fs";
import { copyFile, mkdir, readFile, realpath, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { LENT_FOLDER, type Workspace } from "@railyard/core";
import { inside, isWithin, type Site } from "./site.ts";

export async function setAside(site: Site, paths: readonly string[], folder: string) {
  for (const path of paths) {
    if (!lstatSync(inside(site, path), { throwIfNoEntry: false })) continue;
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await rename(inside(site, path), join(folder, path));
  }
}

export function describe(site: Site, path: string) {
  try {
    const stats = lstatSync(inside(site, path));
    return stats.isFile() ? { bytes: stats.size, changedMs: stats.ctimeMs } : null;
  } catch {
    return null;
  }
}

/** A link could lead to what a sandbox hides, and opening a pipe could wait for ever. */
export async function read(site: Site, path: string) {
  const file = await realpath(inside(site, path)).catch(() => null);
  if (file === null || !isWithin(await realpath(site.path), file) || !lstatSync(file).isFile()) return null;
  return readFile(file, "utf8").catch(() => null);
}

export async function write(site: Site, path: string, content: string | null) {
  const file = inside(site, path);
  await rm(file, { recursive: true, force: true });
  if (content === null) return;
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, content);
}

/** The folder is made afresh, so no link that an agent left there is followed. */
export async function lend(site: Site, files: Parameters<Workspace["lend"]>[0]) {
  const folder = join(site.path, LENT_FOLDER);
  await rm(folder, { recursive: true, force: true });
  const present = files.filter(({ source }) => existsSync(source));
  if (present.length > 0) await mkdir(folder);
  for (const { name, source } of present)
    await copyFile(source, join(folder, name), constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
  return { missing: files.filter((file) => !present.includes(file)).map(({ name }) => name) };
}
