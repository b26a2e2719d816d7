const GAP = "\n[… left out …]\n";

/** At most `limit` characters: the start, and more of the end, where a program prints its verdict. */
export function clipMiddle(text: string, limit: number) {
  if (text.length <= limit) return text;
  const room = Math.max(limit - GAP.length, 0);
  const head = room >> 2;
  // Half a surrogate pair is not valid JSON to every server.
  return Buffer.from(`${text.slice(0, head)}${GAP}${text.slice(text.length - room + head)}`).toString();
}
