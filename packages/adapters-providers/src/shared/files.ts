import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { z } from "zod";
import { parseJson } from "./json.ts";

/** Empty for a file that cannot be read. */
export function textOf(file: string) {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}

/** The paths of a folder's entries. None for a folder that cannot be read. */
export function pathsIn(folder: string) {
  try {
    return readdirSync(folder)
      .toSorted()
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** For the owner alone. It replaces a link and never writes through one. */
export function writePrivate(file: string, text: string) {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  rmSync(`${file}.new`, { recursive: true, force: true });
  writeFileSync(`${file}.new`, text, { mode: 0o600, flag: "wx" });
  renameSync(`${file}.new`, file);
  return file;
}

/** Works a value out once for a call, so that a replay after a restart goes by the same one. */
export function remembered<Value>(folder: string, name: string, schema: z.ZodType<Value>, find: () => Value) {
  const file = join(folder, `${name}.json`);
  const kept = parseJson(schema, textOf(file));
  if (kept !== undefined) return kept;
  const value = find();
  writePrivate(file, JSON.stringify(value));
  return value;
}
