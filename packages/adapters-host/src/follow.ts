import { closeSync, openSync, readSync } from "node:fs";
import { open } from "node:fs/promises";
import { setImmediate as nextTurn } from "node:timers/promises";
import { lineSplitter } from "./lines.ts";

/** What one program's output gets of each turn of the event loop. One that is being ended gets more, since someone waits for that. */
const [CHUNK_BYTES, HURRIED_BYTES] = [24 * 1024, 512 * 1024];
const POLL_MS = 50;
const MAX_OUTPUT_BYTES = 1024 ** 3;

/** Reads a growing file line by line, until `writerGone` has settled and the file is read to its end. */
export async function follow(
  path: string,
  writerGone: Promise<unknown>,
  onLine: (line: string) => void,
  hurry?: AbortSignal,
) {
  let gone = false;
  let wake = () => {};
  const finish = () => {
    gone = true;
    wake();
  };
  writerGone.then(finish, finish);

  const lines = lineSplitter(onLine);
  let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const file = openSync(path, "r");
  try {
    for (let position = 0; ;) {
      const complete: boolean = gone;
      if (hurry?.aborted && buffer.length < HURRIED_BYTES) buffer = Buffer.allocUnsafe(HURRIED_BYTES);
      // It has just been written, so it is in memory, and a thread would take longer to wake than to read it.
      const bytesRead = readSync(file, buffer, 0, buffer.length, position);
      position += bytesRead;
      if (position > MAX_OUTPUT_BYTES) throw new Error(`The program printed more than 1 GiB to ${path} and was ended.`);
      if (bytesRead > 0) {
        lines.push(buffer.subarray(0, bytesRead));
        await nextTurn();
      } else if (complete) return lines.end();
      else if (!gone)
        await new Promise<void>((resolve) => {
          const timer = setTimeout(resolve, POLL_MS);
          wake = () => {
            clearTimeout(timer);
            resolve();
          };
        });
    }
  } finally {
    closeSync(file);
  }
}

/** The last bytes of a file, as text. */
export async function tailOf(path: string, bytes: number) {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const { buffer, bytesRead } = await file.read(Buffer.alloc(bytes), 0, bytes, Math.max(0, size - bytes));
    return buffer.toString("utf8", 0, bytesRead);
  } finally {
    await file.close();
  }
}
