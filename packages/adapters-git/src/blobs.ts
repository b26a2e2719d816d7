import { asLines, type Git, type GitOptions } from "./git.ts";

/** The bytes of each named object, in order, from one process. Undefined for a name that leads to no blob. */
export async function readBlobs(
  git: Git,
  names: readonly string[],
  { flags = [], env }: { flags?: string[] } & Pick<GitOptions, "env"> = {},
) {
  if (names.length === 0) return [];
  const stdin = asLines(names);
  const output = await git.run(["cat-file", "--batch", ...flags], { env, stdin, encoding: "latin1" });
  let at = 0;
  // Each answer is a header that ends in the size, then that many bytes. A link that leads nowhere has no "blob".
  return names.map(() => {
    const start = output.indexOf("\n", at) + 1 || output.length + 1;
    const header = output.slice(at, start - 1).split(" ");
    const size = Number(header.at(-1));
    at = Number.isNaN(size) ? start : start + size + 1;
    return header[1] === "blob" ? Buffer.from(output.slice(start, start + size), "latin1") : undefined;
  });
}
