import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { copyFile, mkdir, rename } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { refuse } from "@railyard/core";
import { readBlobs } from "../blobs.ts";
import type { Git } from "../git.ts";

/** By the specification of Git LFS. */
const POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\n(?:.*\n)*?oid sha256:([0-9a-f]{64})\n/;
const POINTER_BYTES = { least: 120, most: 1024 };

/** A repository's store of LFS objects. It is read and written as files, so only a checkout needs Git LFS itself. */
export function largeFilesAt(git: Git, gitDir: string) {
  let found: Promise<string> | undefined;
  const store = () =>
    (found ??= git.ask(["config", "lfs.storage"]).then((own) => resolve(gitDir, own || "lfs", "objects")));
  const pathOf = async (oid: string) => join(await store(), oid.slice(0, 2), oid.slice(2, 4), oid);

  async function lacks(oids: readonly string[]) {
    const missing: string[] = [];
    for (const oid of oids) if (!existsSync(await pathOf(oid))) missing.push(oid);
    return missing;
  }

  return {
    pathOf,
    lacks,

    /** Those that are here, of the ones that these commits or trees point to. */
    async usedBy(ids: readonly string[]) {
      if (!existsSync(await store())) return [];
      const small = new Set<string>();
      for (const id of ids)
        for (const entry of await git.list(["ls-tree", "-r", "-z", "--long", "--full-tree", id])) {
          const [, type, object = "", bytes] = entry.slice(0, entry.indexOf("\t")).split(/ +/);
          if (type === "blob" && Number(bytes) >= POINTER_BYTES.least && Number(bytes) <= POINTER_BYTES.most)
            small.add(object);
        }
      const oids = (await readBlobs(git, [...small])).flatMap(
        (blob) => POINTER.exec(blob?.toString("latin1") ?? "")?.[1] ?? [],
      );
      const missing = new Set(await lacks(oids));
      return [...new Set(oids)].filter((oid) => !missing.has(oid));
    },

    async takeIn(oid: string, file: string) {
      const hash = createHash("sha256");
      await pipeline(createReadStream(file), hash);
      if (hash.digest("hex") !== oid) throw refuse("git_failed", `The LFS object ${oid} was damaged on its way.`);
      const path = await pathOf(oid);
      const beside = `${path}.${basename(dirname(file))}`;
      await mkdir(dirname(path), { recursive: true });
      await copyFile(file, beside);
      await rename(beside, path);
    },
  };
}
