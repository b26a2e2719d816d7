import { open } from "node:fs/promises";
import { lineSplitter } from "./lines.ts";

const CHUNK_BYTES = 64 * 1024;
const POLL_MS = 50;
const MAX_OUTPUT_BYTES = 1024 ** 3;

/** Reads a growing file line by line, until `writerGone` has settled and the file is read to its end. */
export async function follow(path: string, writerGone: Promise<unknown>, onLine: (line: string) => void) {
  let gone = false;
  let wake = () => {};
  const finish = () => {
    gone = true;
    wake();
  };
  writerGone.then(finish, finish);

  const lines = lineSplitter(onLine);
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const file = await open(path);
  try {
    for (let position = 0; ;) {
      const complete: boolean = gone;
      const { bytesRead } = await file.read(buffer, 0, CHUNK_BYTES, position);
      position += bytesRead;
      if (position > MAX_OUTPUT_BYTES) throw new Error(`The program printed more than 1 GiB to ${path} and was ended.`);
      if (bytesRead > 0) lines.push(buffer.subarray(0, bytesRead));
      else if (complete) return lines.end();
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
    await file.close();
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
