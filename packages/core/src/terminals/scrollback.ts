const SCROLLBACK_CHARACTERS = 500_000;
/** How far a cut moves on in order to fall at the start of a line. */
const LINE_SEARCH = 2000;

const isSecondHalf = (text: string, index: number) => (text.charCodeAt(index) & 0xfc00) === 0xdc00;

/** The end of a terminal's output. A position counts all that it has ever printed. */
export function makeScrollback(limit = SCROLLBACK_CHARACTERS) {
  let kept = "";
  let start = 0;
  /** How far anyone has read. */
  let seen = 0;

  function trim() {
    const least = kept.length - limit;
    const line = kept.slice(least, least + Math.min(LINE_SEARCH, limit / 2)).indexOf("\n");
    const cut = least + (line >= 0 ? line + 1 : isSecondHalf(kept, least) ? 1 : 0);
    kept = kept.slice(cut);
    start += cut;
  }

  return {
    append(text: string) {
      kept += text;
      if (kept.length > limit * 1.25) trim();
    },

    /** The next piece after a position, or undefined. A piece is new to all readers or to none. */
    read(after: number, most: number) {
      const from = Math.max(after, start);
      const replayed = from < seen;
      const until = Math.min(from + most, replayed ? seen : start + kept.length);
      if (until <= from) return undefined;
      const id = isSecondHalf(kept, until - start) ? until + 1 : until;
      seen = Math.max(seen, id);
      return { id, text: kept.slice(from - start, id - start), skipped: from - after, replayed };
    },
  };
}
