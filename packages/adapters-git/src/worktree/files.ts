import { lstatSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { inside, type Site } from "./site.ts";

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

export const read = async (site: Site, path: string) => readFile(inside(site, path), "utf8").catch(() => null);

export async function write(site: Site, path: string, content: string | null) {
  const file = inside(site, path);
  await rm(file, { recursive: true, force: true });
  if (content === null) return;
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, content);
}
