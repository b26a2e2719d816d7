import { messageOf } from "../errors.ts";
import type { ImportFile } from "./importer.ts";

/** Throws what is wrong with it, in words. */
export function jsonFile(file: ImportFile): unknown {
  const text = file.text();
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${file.path} is not valid JSON (${messageOf(error)}). Correct it, or copy it again.`, {
      cause: error,
    });
  }
}
