import { readFileSync, statSync } from "node:fs";
import { MAX_SPEC_CHARACTERS, messageOf, refuse } from "@railyard/core/api";
import { wrongCall } from "./exit.ts";

const MAX_BYTES_PER_CHARACTER = 4;

function statOf(path: string) {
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

/** A spec's number, or its text: that of a file, or the words themselves. */
function readSpecArgument(argument: string): number | string {
  if (/^#?\d{1,15}$/.test(argument)) return Number(argument.replace("#", ""));
  const stats = statOf(argument);
  if (!stats) {
    const looksLikePath =
      /^\S*(\/\S*|\.[A-Za-z]\w{0,8})$/.test(argument) || /^\.{0,2}\/.*\.(md|markdown|txt)$/i.test(argument);
    if (looksLikePath) throw wrongCall(`There is no file ${argument}. Check the path, or describe the work in words.`);
    if (!argument.trim()) throw wrongCall("A spec is empty. Give a file, a number, or the work in words.");
    return argument;
  }
  if (stats.isDirectory()) throw wrongCall(`${argument} is a folder. Name the files in it, as in ${argument}/*.md.`);
  if (stats.size > MAX_SPEC_CHARACTERS * MAX_BYTES_PER_CHARACTER)
    throw refuse("invalid_spec", `${argument} is longer than 1,000,000 characters. Split it.`);
  try {
    return decode(readFileSync(argument));
  } catch (error) {
    throw refuse("invalid_spec", `${argument} cannot be read (${messageOf(error)}). Check its permissions.`);
  }
}

/** Each argument is a paid run of its own, so a sentence that has lost its quotes is refused. */
export function readSpecArguments(args: string[]) {
  if (args.length > 2 && args.slice(1, -1).some((word) => /^(an?|the|to|of|in|on|for|and|with|from)$/.test(word)))
    throw wrongCall(`That would be ${args.length} specs, one for each word. Put the words in quotes.`);
  return args.map(readSpecArgument);
}
