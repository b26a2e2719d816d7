import { lstatSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { ignoredEntries, readLocalPaths } from "./local-files.ts";
import { lastStepEndedMs } from "./reflog.ts";
import type { Site } from "./site.ts";

/** Made by a tool, and made again by it. */
const DISPOSABLE =
  /^(node_modules|\.?venv|__pycache__|\.(pytest|mypy|ruff)_cache|\.tox|\.gradle|\.next|\.nuxt|\.turbo|\.cache|\.DS_Store|.*\.egg-info|.*\.tsbuildinfo)$/;
const OUTPUT = /(^|\/)(dist|build|out|target|obj|coverage)$/;

const SMALL_BYTES = 256 * 1024;
const MAX_BYTES = 64 * 1024 * 1024;

function filesBelow(site: Site, start: string) {
  const files: { path: string; size: number; ctimeMs: number }[] = [];
  const pending = [start];
  for (const path of pending) {
    const stats = lstatSync(join(site.path, path), { throwIfNoEntry: false });
    if (!stats || DISPOSABLE.test(basename(path))) continue;
    if (stats.isDirectory()) for (const name of readdirSync(join(site.path, path))) pending.push(`${path}/${name}`);
    else files.push({ path, size: stats.size, ctimeMs: stats.ctimeMs });
  }
  return files;
}

/**
 * Ignored files that may be someone's work, which no snapshot holds. Of what the run itself left in a build folder, only
 * the smallest files count, and a folder that has more is `trimmed`. `bulky` entries are too much to keep quietly.
 */
export async function ignoredWork(site: Site) {
  const local = readLocalPaths(site);
  const runEndedMs = lastStepEndedMs(site);
  const files = local.edited.filter((path) => lstatSync(join(site.path, path), { throwIfNoEntry: false }));
  const [bulky, trimmed]: [string[], string[]] = [[], []];
  for (const entry of (await ignoredEntries(site)).map((path) => path.replace(/\/$/, ""))) {
    const own = filesBelow(site, entry).filter(({ path, ctimeMs }) => !local.has(path) || ctimeMs > runEndedMs);
    let room = SMALL_BYTES;
    const kept = own
      .toSorted((a, b) => a.size - b.size)
      .filter(({ size, ctimeMs }) => !OUTPUT.test(entry) || ctimeMs > runEndedMs || (room -= size) >= 0);
    if (kept.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES) bulky.push(entry);
    else {
      for (const { path } of kept) files.push(path);
      if (kept.length < own.length) trimmed.push(entry);
    }
  }
  return { files: [...new Set(files)], bulky, trimmed };
}
