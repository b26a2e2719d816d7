import type { Git } from "./git.ts";

function decode(bytes: Buffer) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  return new TextDecoder().decode(bytes);
}

export async function readRoot(git: Git, commit: string, wanted: (name: string) => boolean) {
  const root = new Map<string, string>();
  for (const entry of await git.list(["ls-tree", "-z", "--full-tree", commit])) {
    const name = entry.slice(entry.indexOf("\t") + 1);
    root.set(entry.startsWith("040000") ? `${name}/` : name, "");
  }
  const names = [...root.keys()].filter(wanted);
  if (names.length === 0) return root;

  const stdin = names.map((name) => `${commit}:${name}\n`).join("");
  let rest = await git.run(["cat-file", "--batch", "--follow-symlinks"], { stdin, encoding: "latin1" });
  // Each answer is a header that ends in the size, then that many bytes. A link that leads nowhere has no "blob".
  for (const name of names) {
    const start = rest.indexOf("\n") + 1;
    const header = rest.slice(0, start - 1).split(" ");
    const size = Number(header.at(-1));
    if (header[1] === "blob") root.set(name, decode(Buffer.from(rest.slice(start, start + size), "latin1")));
    rest = rest.slice(Number.isNaN(size) ? start : start + size + 1);
  }
  return root;
}
