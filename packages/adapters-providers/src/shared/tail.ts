import { closeSync, fstatSync, openSync, readSync } from "node:fs";

function bytesFrom(file: string, offset: number) {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    const { size } = fstatSync(descriptor);
    const start = size < offset ? 0 : offset;
    const bytes = Buffer.alloc(size - start);
    return { start, bytes: bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start)) };
  } catch {
    return { start: offset, bytes: Buffer.alloc(0) };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Gives the whole lines that a file has gained since it was last asked. One that has shrunk is read again. */
export function tail() {
  const offsets = new Map<string, number>();
  return (file: string) => {
    const { start, bytes } = bytesFrom(file, offsets.get(file) ?? 0);
    const end = bytes.lastIndexOf("\n") + 1;
    offsets.set(file, start + end);
    return bytes.toString("utf8", 0, end).split("\n").slice(0, -1);
  };
}
