import { readFileSync, statSync } from "node:fs";
import { decodeText, type ErrorCode, guessedEncoding, messageOf, plainText, refuse } from "@railyard/core/api";
import { wrongCall } from "./exit.ts";
import { note } from "./output.ts";

const MAX_BYTES_PER_CHARACTER = 4;

export function statOf(path: string) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export function readTextFile(path: string, { code, maxCharacters }: { code: ErrorCode; maxCharacters: number }) {
  const stats = statOf(path);
  if (!stats || stats.isDirectory()) throw wrongCall(`There is no file ${path}. Check the path.`);
  if (stats.size > maxCharacters * MAX_BYTES_PER_CHARACTER)
    throw refuse(code, `${path} is longer than ${maxCharacters.toLocaleString("en")} characters. Split it.`);
  try {
    const { text, isGuess } = decodeText(readFileSync(path));
    if (isGuess) note(plainText(guessedEncoding(path)));
    return text;
  } catch (error) {
    throw refuse(code, `${path} cannot be read (${messageOf(error)}). Check its permissions.`);
  }
}
