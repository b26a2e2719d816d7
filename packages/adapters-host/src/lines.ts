import { StringDecoder } from "node:string_decoder";

const MAX_LINE_CHARACTERS = 32 * 1024 * 1024;

/** Splits bytes into lines however they are chunked. The rest of an overlong line is dropped. */
export function lineSplitter(onLine: (line: string) => void, limit = MAX_LINE_CHARACTERS) {
  const decoder = new StringDecoder("utf8");
  let partial = "";
  const extend = (text: string) => {
    if (partial.length < limit) partial += text.slice(0, limit - partial.length);
  };
  const emit = () => {
    const line = partial;
    partial = "";
    onLine(line.endsWith("\r") ? line.slice(0, -1) : line);
  };
  return {
    push(chunk: Uint8Array) {
      const parts = decoder.write(chunk).split("\n");
      const last = parts.pop() ?? "";
      for (const part of parts) {
        extend(part);
        emit();
      }
      extend(last);
    },
    end() {
      extend(decoder.end());
      if (partial) emit();
    },
  };
}
