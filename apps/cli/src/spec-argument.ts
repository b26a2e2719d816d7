import { MAX_SPEC_CHARACTERS } from "@railyard/core/api";
import { wrongCall } from "./exit.ts";
import { readTextFile, statOf } from "./text-file.ts";

/** A spec's number, or its text: that of a file, or the words themselves. */
export function readSpecArgument(argument: string): number | string {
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
  return readTextFile(argument, { code: "invalid_spec", maxCharacters: MAX_SPEC_CHARACTERS });
}

/** Each argument is a paid run of its own, so a sentence that has lost its quotes is refused. */
export function readSpecArguments(args: string[]) {
  if (args.length > 2 && args.slice(1, -1).some((word) => /^(an?|the|to|of|in|on|for|and|with|from)$/.test(word)))
    throw wrongCall(`That would be ${args.length} specs, one for each word. Put the words in quotes.`);
  return args.map(readSpecArgument);
}
