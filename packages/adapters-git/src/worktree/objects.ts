import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Change } from "@railyard/core";
import { readBlobs } from "../blobs.ts";
import { railyardIdentity } from "../git.ts";
import type { Site } from "./site.ts";

export async function filesIn(site: Site, tree: string) {
  const files = new Map<string, { object: string; bytes: number }>();
  for (const entry of await site.git.list(["ls-tree", "-r", "-z", "--long", "--full-tree", tree])) {
    const tab = entry.indexOf("\t");
    const [, type, object = "", bytes] = entry.slice(0, tab).split(/ +/);
    if (type === "blob") files.set(entry.slice(tab + 1), { object, bytes: Number(bytes) });
  }
  return files;
}

export async function readFiles(site: Site, objects: readonly string[]) {
  const blobs = await readBlobs(site.git, objects);
  return new Map(
    objects.flatMap((object, index) => (blobs[index] ? [[object, blobs[index].toString("utf8")] as const] : [])),
  );
}

async function treeWith(site: Site, start: string, changes: readonly Change[]) {
  if (changes.length === 0) return site.git.run(["rev-parse", `${start}^{tree}`]);
  const env = { GIT_INDEX_FILE: join(site.stateFolder, `index-${randomUUID()}`) };
  try {
    await site.git.run(["read-tree", start], { env });
    // A deletion has mode 0, which takes the entry out.
    const stdin = changes.map(({ object, path }) => `${object}\t${path}\0`).join("");
    await site.git.run(["update-index", "--replace", "-z", "--index-info"], { env, stdin });
    return await site.git.run(["write-tree"], { env });
  } finally {
    await rm(env.GIT_INDEX_FILE, { force: true });
  }
}

export async function draft(site: Site, start: string, changes: readonly Change[], parent: string) {
  const tree = await treeWith(site, start, changes);
  const args = ["commit-tree", "--no-gpg-sign", "-p", parent, "-m", `Verify ${site.id}`, tree];
  return { tree, commit: await site.git.run(args, { env: railyardIdentity }) };
}
