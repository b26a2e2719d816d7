import { existsSync } from "node:fs";
import { mkdir, open, readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Files, refuse } from "@railyard/core";
import { isDiskFull } from "./disk.ts";

/** As base64, it is well within what a request may hold. */
const PIECE_BYTES = 4 * 1024 * 1024;
const RECORDED = ["stdin", "stdout", "stderr", "exit"];

/** Follows no link, and leaves out what was moved out of a worktree. */
async function recordings(folder: string): Promise<string[]> {
  const found: string[] = [];
  for (const entry of existsSync(folder) ? await readdir(folder, { withFileTypes: true }) : []) {
    if (entry.isFile() && RECORDED.includes(entry.name)) found.push(entry.name);
    if (entry.isDirectory() && !/leftovers$|^files$/.test(entry.name))
      found.push(...(await recordings(join(folder, entry.name))).map((name) => `${entry.name}/${name}`));
  }
  return found;
}

export const hostFiles: Files = {
  recordings,

  async read(path, offset) {
    if (!existsSync(path)) return null;
    const file = await open(path);
    try {
      const { size } = await file.stat();
      const length = Math.max(0, Math.min(PIECE_BYTES, size - offset));
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, offset);
      return {
        data: buffer.toString("base64", 0, bytesRead),
        next: offset + bytesRead < size ? offset + bytesRead : null,
      };
    } finally {
      await file.close();
    }
  },

  async write(path, offset, data) {
    try {
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      const file = await open(path, offset === 0 ? "w" : "a", 0o600);
      // A piece that is sent again replaces itself.
      await file
        .truncate(offset)
        .then(() => file.writeFile(Buffer.from(data, "base64")))
        .finally(() => file.close());
    } catch (error) {
      throw isDiskFull(error) ? refuse("disk_full", `The disk that holds ${path} is full. Free some space.`) : error;
    }
  },
};
