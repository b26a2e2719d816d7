/** The shortest stretch of `before` that holds the edit and occurs in it once, and what takes its place. */
export function patchBetween(before: string, after: string) {
  let [start, end] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (start < shorter && before[start] === after[start]) start++;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  const oldText = () => before.slice(start, before.length - end);
  // Whole lines, so that no character is cut in two, and a few more, because `before` may be only a part of its file.
  for (
    let lines = 0;
    (start > 0 || end > 0) && (lines < 3 || before.indexOf(oldText()) !== before.lastIndexOf(oldText()));
    lines++
  ) {
    start = start < 2 ? 0 : before.lastIndexOf("\n", start - 2) + 1;
    const lineEnd = before.indexOf("\n", before.length - end);
    end = lineEnd < 0 ? 0 : before.length - lineEnd - 1;
  }
  return { oldText: oldText(), newText: after.slice(start, after.length - end) };
}
