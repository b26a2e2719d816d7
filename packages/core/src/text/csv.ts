type Cell = string | number | null;

function cell(value: Cell) {
  if (typeof value !== "string") return `${value ?? ""}`;
  // A spreadsheet would take it for a formula.
  const text = /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
  return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** What is unknown is an empty cell. */
export const csv = (rows: readonly (readonly Cell[])[]) => rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("");
