import { existsSync } from "node:fs";
import { open, readdir } from "node:fs/promises";
import { join } from "node:path";
import { MASK } from "@railyard/core";

const CHUNK_BYTES = 1024 * 1024;
const STREAMS = ["stdin", "stdout", "stderr"];

/** In place and at the same length, so that a crash loses nothing, and offsets and line counts stay true. */
async function scrubFile(path: string, values: readonly Buffer[]) {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES + Math.max(...values.map(({ length }) => length)));
  const file = await open(path, "r+");
  try {
    for (let position = 0; ; position += CHUNK_BYTES) {
      const { bytesRead } = await file.read(buffer, 0, buffer.length, position);
      const chunk = buffer.subarray(0, bytesRead);
      let changed = false;
      for (const value of values)
        // One that begins in the overlap belongs to the next chunk, where a longer value may cover it.
        for (let at = 0; (at = chunk.indexOf(value, at)) >= 0 && at < CHUNK_BYTES; at += value.length) {
          chunk.write(MASK.padEnd(value.length, "*"), at, value.length);
          changed = true;
        }
      if (changed) await file.write(chunk, 0, bytesRead, position);
      if (bytesRead <= CHUNK_BYTES) return;
    }
  } finally {
    await file.close();
  }
}

/** Follows no link, and leaves alone what was moved out of a worktree. */
export async function scrubStreams(folder: string, values: readonly string[]) {
  if (values.length === 0 || !existsSync(folder)) return;
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && !entry.name.endsWith("leftovers")) await scrubStreams(path, values);
    else if (entry.isFile() && STREAMS.includes(entry.name))
      await scrubFile(
        path,
        values.map((value) => Buffer.from(value)),
      );
  }
}
