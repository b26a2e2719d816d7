import { diffArrays } from "diff";

/** Beyond this, matching lines takes too long, and the edit counts as one stretch. */
const MOST_EDITED_LINES = 1000;

const linesOf = (text: string) => text.split(/(?<=\n|\r(?!\n))/);
const withLf = (text: string) => text.replace(/\r\n?/g, "\n");

/** Editors change line endings. Lines that the edit did not touch keep theirs, and new ones get the file's first. */
export function withEndingsOf(original: string, edited: string) {
  const usual = /\r?\n/.exec(original)?.[0] ?? (original.includes("\r") ? "\r" : "\n");
  const withUsual = (text: string) => withLf(text).replaceAll("\n", usual);
  if (withUsual(original) === original) return withUsual(edited);

  const [before, after] = [linesOf(original), linesOf(withLf(edited))];
  const plain = before.map(withLf);
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && plain[start] === after[start]) start++;
  while (end < shorter - start && plain.at(-1 - end) === after.at(-1 - end)) end++;
  const [old, fresh] = [plain.slice(start, plain.length - end), after.slice(start, after.length - end)];
  const parts = diffArrays(old, fresh, { maxEditLength: MOST_EDITED_LINES }) ?? [
    { added: true, removed: false, value: fresh },
  ];
  let at = start;
  const middle = parts.map(({ added, removed, value }) => {
    if (added) return withUsual(value.join(""));
    at += value.length;
    return removed ? "" : before.slice(at - value.length, at).join("");
  });
  return [...before.slice(0, start), ...middle, ...before.slice(before.length - end)].join("");
}
