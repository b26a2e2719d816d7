type Cell = string | number | null;

/**
 * Where a spreadsheet could see a formula begin: at the start of a cell and, because one that expects semicolons or tabs
 * does not honour our quotes, after those and after a line break. A list item that can call nothing is let be,
 * but for the last, whose line goes on with the next cells.
 */
const STARTS = String.raw`^|(?<=[;\t])|(?<=[\r\n])(?! *- [^(|!\r\n]*[\r\n])`;
const FORMULA = String.raw`(?:'|"|[^\S\t\r\n])*[=+\-@\uff1d\uff0b\uff0d\uff20]`;
const UNGUARDED = new RegExp(String.raw`^(?='*[\t\r])|(?:${STARTS})(?=${FORMULA})`, "g");
const GUARDED = new RegExp(String.raw`^'(?='*[\t\r])|(?<=^|[;\t\r\n])'(?=${FORMULA})`, "g");

function cell(value: Cell) {
  if (typeof value !== "string") return `${value ?? ""}`;
  const text = value.replace(UNGUARDED, "'");
  return /[",;\t\r\n]|^\s/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** What is unknown is an empty cell. An apostrophe stands before whatever a spreadsheet would take for a formula. */
export const csv = (rows: readonly (readonly Cell[])[]) => rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("");

/** A cell that `csv` wrote, without those apostrophes. */
export const unguardCell = (text: string) => text.replace(GUARDED, "");
