const MAX_CANDIDATES = 50;

/** The JSON object that a reply ends with: bare, in a code fence, or after some prose. */
export function lastJsonObject(text: string): unknown {
  // Prose may hold braces of its own, before the object and after it.
  const ends = [...text.matchAll(/\}[ \t]*(?=```|\r?$)/gm)].slice(-3).map(({ index }) => index + 1);
  const starts = [...text.matchAll(/(?<=^|```(?:json)?[ \t]*|[^"\s][:.][ \t]+)\{/gm)].map(({ index }) => index);
  const indented = [...text.matchAll(/(?<=^[ \t]+)\{/gm)].slice(0, 1).map(({ index }) => index);
  const candidates = [...new Set([...starts, ...indented])].toSorted((a, b) => a - b).slice(-MAX_CANDIDATES);
  for (const end of ends.toReversed())
    for (const start of candidates.filter((index) => index < end)) {
      try {
        return JSON.parse(text.slice(start, end));
      } catch {
        // Not this pair of braces.
      }
    }
  return undefined;
}

/** The question with which a free-form reply ends, if it does. */
export const blockedQuestion = (text: string) =>
  /^LOOP_BLOCKED:\s*(\S.*)$/.exec(text.trimEnd().split("\n").at(-1)?.trim() ?? "")?.[1];
