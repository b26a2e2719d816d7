import { messageOf } from "../errors.ts";
import { excessIn } from "../text/bulk.ts";
import type { ImportFile } from "./importer.ts";

/** Throws what is wrong with it, in words. */
export function jsonFile(file: Pick<ImportFile, "path" | "text">): unknown {
  const text = file.text();
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw new Error(`${file.path} is not valid JSON (${messageOf(error)}). Correct it, or copy it again.`, {
      cause: error,
    });
  }
  const excess = excessIn(data);
  if (excess) throw new Error(`${file.path} ${excess}. Take that part out, or split the backlog.`);
  return data;
}
