import { lstatSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { ignoredEntries, readLocalPaths } from "./local-files.ts";
import type { Site } from "./site.ts";

/** Made by a tool, and made again by it. */
const DISPOSABLE =
  /^(node_modules|\.?venv|__pycache__|\.(pytest|mypy|ruff)_cache|\.tox|\.gradle|\.next|\.nuxt|\.turbo|\.cache|\.DS_Store|.*\.egg-info|.*\.tsbuildinfo)$/;
/** Usually build output, but a name that people also use for their own files. Kept while it is small. */
const OUTPUT = /^(dist|build|out|output|target|bin|obj|coverage|tmp|vendor)$/;

const SMALL_BYTES = 256 * 1024;
const MAX_BYTES = 64 * 1024 * 1024;
/** Each file is charged this as well, so that a great many small ones count too. */
const BYTES_PER_FILE = 4096;

/** The files below a path, or undefined once they exceed the budget. */
function filesWithin(site: Site, start: string, budget: number, isOwn: (path: string) => boolean) {
  const files: string[] = [];
  const pending = [start];
  for (const path of pending) {
    const stats = lstatSync(join(site.path, path), { throwIfNoEntry: false });
    if (!stats || DISPOSABLE.test(basename(path))) continue;
    if (stats.isDirectory()) for (const name of readdirSync(join(site.path, path))) pending.push(`${path}/${name}`);
    else if (isOwn(path)) {
      budget -= stats.size + BYTES_PER_FILE;
      if (budget < 0) return undefined;
      files.push(path);
    }
  }
  return files;
}

/** Ignored files that may be someone's work, which no snapshot holds. `bulky` ones are too much to judge or to keep quietly. */
export async function ignoredWork(site: Site) {
  const local = readLocalPaths(site);
  const isOwn = (path: string) => !local.has(path) || local.edited.includes(path);
  const files = local.edited.filter((path) => lstatSync(join(site.path, path), { throwIfNoEntry: false }));
  const bulky: string[] = [];
  for (const entry of (await ignoredEntries(site)).map((path) => path.replace(/\/$/, ""))) {
    const isOutput = entry.split("/").some((name) => OUTPUT.test(name));
    const found = filesWithin(site, entry, isOutput ? SMALL_BYTES : MAX_BYTES, isOwn);
    if (found) files.push(...found);
    else if (!isOutput) bulky.push(entry);
  }
  return { files: [...new Set(files)], bulky };
}
