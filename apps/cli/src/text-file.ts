import { readFileSync, statSync } from "node:fs";
import { type ErrorCode, messageOf, refuse } from "@railyard/core/api";
import { wrongCall } from "./exit.ts";

const MAX_BYTES_PER_CHARACTER = 4;

export function statOf(path: string) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** UTF-16 where a byte-order mark says so, else UTF-8, else what older Windows editors write. */
function decode(bytes: Buffer) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export function readTextFile(path: string, { code, maxCharacters }: { code: ErrorCode; maxCharacters: number }) {
  const stats = statOf(path);
  if (!stats || stats.isDirectory()) throw wrongCall(`There is no file ${path}. Check the path.`);
  if (stats.size > maxCharacters * MAX_BYTES_PER_CHARACTER)
    throw refuse(code, `${path} is longer than ${maxCharacters.toLocaleString("en")} characters. Split it.`);
  try {
    return decode(readFileSync(path));
  } catch (error) {
    throw refuse(code, `${path} cannot be read (${messageOf(error)}). Check its permissions.`);
  }
}
