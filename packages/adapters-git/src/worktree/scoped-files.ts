import { randomUUID } from "node:crypto";
import { chmodSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { refuse, type ScopedFiles } from "@railyard/core";
import { sha256, walkTo } from "../plain-files.ts";
import { readLocalPaths } from "./local-files.ts";
import type { Site } from "./site.ts";

const MAX_READ_BYTES = 16 * 1024 * 1024;

const blocked = (message: string) => refuse("runtime_recovery_blocked", message);

function locate(site: Site, path: string) {
  const found = walkTo(site.path, path);
  if (found === "missing")
    throw blocked(`There is no ${path} in the worktree. A repair cannot create one: list the files to find it.`);
  if (found === "link") throw blocked(`${path} leads through a link. Name the file itself.`);
  if (found === "misspelt") throw blocked(`${path} is spelt otherwise on the disk. Spell it as it is listed.`);
  if (readLocalPaths(site).has(path))
    throw blocked(`${path} was copied in or made by set-up, and may hold secrets. Open it yourself in ${site.path}.`);
  return found;
}

function read(site: Site, path: string) {
  const { file, stats } = locate(site, path);
  if (!stats.isFile()) throw blocked(`${path} is not a regular file. Name one that is.`);
  if (stats.nlink > 1)
    throw blocked(`${path} is a hard link, which may lead out of the worktree. Replace it with a copy.`);
  if (stats.size > MAX_READ_BYTES) throw blocked(`${path} is larger than 16 MiB. Open it yourself in ${site.path}.`);
  const content = readFileSync(file);
  const text = content.toString();
  if (content.includes(0) || !content.equals(Buffer.from(text)))
    throw blocked(`${path} is not UTF-8 text. Open it yourself in ${site.path}.`);
  return { file, mode: stats.mode & 0o7777, text, hash: sha256(content), bytes: content.length };
}

export const scopedFiles = (site: Site): ScopedFiles => ({
  async list(path) {
    const { file, stats } = locate(site, path);
    if (!stats.isDirectory()) throw blocked(`${path} is not a folder. Read it instead.`);
    const local = readLocalPaths(site);
    return readdirSync(file, { withFileTypes: true })
      .filter((entry) => entry.isFile() || entry.isDirectory())
      .map((entry) => ({ path: posix.join(path, entry.name), type: entry.isFile() ? "file" : "folder" }) as const)
      .filter((entry) => !local.has(entry.path));
  },

  async read(path) {
    const { text, hash, bytes } = read(site, path);
    return { text, hash, bytes };
  },

  async replace(path, expectedHash, text) {
    const { file, mode, hash } = read(site, path);
    if (hash !== expectedHash) throw blocked(`${path} has just changed. Read it again.`);
    // Outside the worktree, so that a crash leaves nothing there to be committed.
    const draft = join(site.stateFolder, `patch-${randomUUID()}`);
    try {
      writeFileSync(draft, text, { flush: true });
      chmodSync(draft, mode);
      renameSync(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
  },
});
