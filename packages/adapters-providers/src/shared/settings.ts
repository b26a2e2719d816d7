import { parse } from "smol-toml";
import { z } from "zod";
import { textOf } from "./files.ts";

const STRING_OR_COMMENT = /("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\//g;

const parseText = (file: string, text: string): unknown =>
  file.endsWith(".toml") ? parse(text) : JSON.parse(text.replaceAll(STRING_OR_COMMENT, "$1"));

/** A table whose other keys are kept. It is empty where the file has none. */
export const table = z.record(z.string(), z.unknown()).catch({});

export class UnreadableSettings extends Error {}

/** A user's settings file, in TOML or in JSON with comments. The error quotes none of it, since it may hold keys. */
export function readSettings<Value>(file: string, schema: z.ZodType<Value>) {
  const text = textOf(file);
  try {
    return schema.parse(text.trim() ? parseText(file, text) : {});
  } catch {
    throw new UnreadableSettings(`The settings in ${file} are not well formed. Correct that file.`);
  }
}
