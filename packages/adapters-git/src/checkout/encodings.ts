import { isUtf8 } from "node:buffer";
import type { TextFile } from "@railyard/core";

type Encoding = TextFile["encoding"];

const BOM = "\ufeff";
// oxlint-disable-next-line no-control-regex -- text in an old encoding has none of these, and other bytes soon do
const NOT_TEXT = /[\u0001-\u0006\u000e-\u0019]/;

/** Undefined if the encoding cannot hold the text. */
export function encode(text: string, encoding: Encoding) {
  if (/[\0\p{Cs}]/u.test(text)) return undefined;
  if (encoding === "latin1") return /[\u0100-\u{10ffff}]/u.test(text) ? undefined : Buffer.from(text, "latin1");
  if (encoding === "utf-8") return Buffer.from(text);
  if (encoding === "utf-8-bom") return Buffer.from(BOM + text);
  const bytes = Buffer.from(BOM + text, "utf16le");
  return encoding === "utf-16le" ? bytes : bytes.swap16();
}

function guess(bytes: Buffer): { text: string; encoding: Encoding } {
  const mark = bytes.length % 2 === 0 ? bytes.toString("hex", 0, 2) : "";
  if (mark === "fffe") return { text: bytes.toString("utf16le", 2), encoding: "utf-16le" };
  if (mark === "feff") return { text: Buffer.from(bytes).swap16().toString("utf16le", 2), encoding: "utf-16be" };
  if (!isUtf8(bytes)) return { text: bytes.toString("latin1"), encoding: "latin1" };
  const text = bytes.toString();
  return text.startsWith(BOM) ? { text: text.slice(1), encoding: "utf-8-bom" } : { text, encoding: "utf-8" };
}

/** Undefined for a binary file. What it gives is encoded to the very same bytes again. */
export function decode(bytes: Buffer) {
  const found = guess(bytes);
  if (found.encoding === "latin1" && NOT_TEXT.test(found.text)) return undefined;
  return encode(found.text, found.encoding)?.equals(bytes) ? found : undefined;
}
