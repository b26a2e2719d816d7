const MAX_CAPTURE_BYTES = 256 * 1024 * 1024;

/** What a helper prints on one stream. */
export function keptOutput() {
  const chunks: Buffer[] = [];
  let size = 0;
  return {
    push(chunk: Buffer) {
      size += chunk.length;
      if (size <= MAX_CAPTURE_BYTES) chunks.push(chunk);
    },
    bytes() {
      if (size > MAX_CAPTURE_BYTES) throw new Error("A helper program printed more than 256 MiB.");
      return Buffer.concat(chunks);
    },
  };
}
