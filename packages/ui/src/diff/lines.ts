export interface Line {
  kind: "hunk" | "context" | "added" | "removed" | "no-newline";
  text: string;
  /** For a line that one side lacks, where that side has got to. */
  oldNumber: number;
  newNumber: number;
}

const KINDS: Record<string, Line["kind"]> = { "@": "hunk", "+": "added", "-": "removed", "\\": "no-newline" };

/** A file's hunks, as numbered lines. */
export function linesOf(hunks: string): Line[] {
  let [oldNumber, newNumber] = [0, 0];
  return (hunks ? hunks.split("\n") : []).map((raw) => {
    const kind = KINDS[raw[0] ?? ""] ?? "context";
    if (kind === "hunk")
      [oldNumber = 0, newNumber = 0] = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(raw)?.slice(1).map(Number) ?? [];
    const line = { kind, text: kind === "hunk" ? raw : raw.slice(1), oldNumber, newNumber };
    if (kind === "context" || kind === "removed") oldNumber++;
    if (kind === "context" || kind === "added") newNumber++;
    return line;
  });
}

// oxlint-disable-next-line no-control-regex -- control characters are what it looks for
const HIDDEN = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u200b\u2028-\u202e\u2066-\u2069]/g;

/** Characters that would hide code or reorder it on screen are spelled out. */
export const visible = (text: string) =>
  text
    .replace(/\r$/, "")
    .replace(HIDDEN, (one) => `‹U+${one.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}›`);
