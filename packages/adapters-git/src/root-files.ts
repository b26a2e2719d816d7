import { decodeText } from "@railyard/core";
import { readBlobs } from "./blobs.ts";
import type { Git } from "./git.ts";

export async function readRoot(git: Git, commit: string, wanted: (name: string) => boolean) {
  const root = new Map<string, string>();
  for (const entry of await git.list(["ls-tree", "-z", "--full-tree", commit])) {
    const name = entry.slice(entry.indexOf("\t") + 1);
    root.set(entry.startsWith("040000") ? `${name}/` : name, "");
  }
  const names = [...root.keys()].filter(wanted);
  const blobs = await readBlobs(
    git,
    names.map((name) => `${commit}:${name}`),
    { flags: ["--follow-symlinks"] },
  );
  for (const [index, name] of names.entries()) if (blobs[index]) root.set(name, decodeText(blobs[index]).text);
  return root;
}
