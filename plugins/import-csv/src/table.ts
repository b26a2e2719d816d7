import { CsvError, parse } from "csv-parse/sync";
import { nameKey, roleOf } from "./columns.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const ROWS_ABOVE_HEADER = 30;
const MAX_COLUMNS = 5000;
const MAX_ROWS = 200_000;

export interface Row {
  /** As a spreadsheet counts. */
  number: number;
  cells: string[];
}

const optionsFor = (text: string, delimiter: string) => ({
  delimiter,
  record_delimiter: "\n",
  relax_column_count: true,
  relax_quotes: true,
  // A space after the separator would make a quoted cell count as a plain one.
  ltrim: text.includes(`${delimiter} "`),
});

/**
 * Blank lines are counted and left out, because the parser builds an error for each row of another length than the first.
 * An empty row is added at the end, whose number tells how many there are.
 */
function rowsOf(text: string, delimiter: string) {
  const rows: Row[] = [];
  parse(text.replace(/\n?$/, '\n""'), {
    ...optionsFor(text, delimiter),
    to: MAX_ROWS + 2,
    skip_empty_lines: true,
    on_record: (cells, { records, empty_lines }) => void rows.push({ number: records + empty_lines, cells }),
  });
  return rows;
}

const rolesIn = (cells: readonly string[]) =>
  new Set(cells.slice(0, MAX_COLUMNS).flatMap((cell) => (cell.length < 100 && roleOf(cell)?.role) || []));
const filled = (cells: readonly string[]) => cells.filter((cell) => cell.trim()).length;

/** The first of the rows that name the most kinds of column, if the title is one of them. */
function findHeader(text: string, delimiters: readonly string[]) {
  const candidates = delimiters.flatMap((delimiter) => {
    const rows = parse(text, { ...optionsFor(text, delimiter), to: ROWS_ABOVE_HEADER, skip_records_with_error: true });
    const width = Math.max(0, ...rows.map((cells) => cells.length));
    return rows.map((cells, index) => ({ delimiter, rows, index, width, roles: rolesIn(cells), cells }));
  });
  const [best] = candidates.toSorted(
    (a, b) => b.roles.size - a.roles.size || a.index - b.index || b.cells.length - a.cells.length || b.width - a.width,
  );
  if (!best?.roles.has("title")) return undefined;
  // Below a header in another language, one cell that says "Task" is data.
  const isData =
    best.roles.size === 1 &&
    best.rows.slice(0, best.index).some((cells) => filled(cells) >= Math.max(2, filled(best.cells)));
  return isData ? undefined : best;
}

const isEmpty = (cells: readonly string[]) => cells.every((cell) => cell.trim() === "");

/** Finds the separator and the header. Throws where the cells could belong to other columns than they seem to. */
export function readTable(path: string, source: string) {
  const unfenced = /^\s*```\w*[ \t]*\n([\s\S]*)\n```\s*$/.exec(source)?.[1] ?? source;
  const [hint = "", stated] = /^"?sep=(.)"?[,; ]*\n/i.exec(unfenced) ?? [];
  const text = unfenced.slice(hint.length);
  const found = findHeader(text, stated ? [stated] : DELIMITERS);
  if (!found)
    throw new Error(
      `${path} has no header with a column for the title in its first ${ROWS_ABOVE_HEADER} rows. Name that column "Title" or "Summary".`,
    );

  let all: Row[];
  try {
    all = rowsOf(text, found.delimiter);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause = error.code === "CSV_QUOTE_NOT_CLOSED" ? "a quote that is never closed" : "a misplaced quote";
    const number = Number(error.records) + Number(error.empty_lines) + 1;
    throw new Error(`Row ${number} of ${path} has ${cause}. Correct it, or export the file again.`, { cause: error });
  }
  const header = (all.find(({ number }) => number === found.index + 1)?.cells ?? []).map((name) => name.trim());
  if (header.length > MAX_COLUMNS || all.some(({ number }) => number > MAX_ROWS + 1))
    throw new Error(`${path} has more than 5,000 columns or 200,000 rows. Export less.`);
  const isHeader = ({ cells }: Row) =>
    header.length > 1 && header.every((name, place) => nameKey(name) === nameKey(cells[place] ?? ""));
  const rows = all.filter((row) => row.number > found.index + 1 && !isEmpty(row.cells) && !isHeader(row));
  const long = rows.find(({ cells }) => !isEmpty(cells.slice(header.length)));
  if (long)
    throw new Error(
      `Row ${long.number} of ${path} has ${long.cells.length} cells, but the header in row ${found.index + 1} has ${header.length}. Put each cell with a ${JSON.stringify(found.delimiter)} in quotes, or name every column.`,
    );
  const words = rows.at(-1)?.cells.filter((cell) => /\p{L}/u.test(cell)) ?? [];
  const total = /^(?:grand)?totals?$|^sum$/.test(nameKey(words.join(""))) ? rows.pop() : undefined;
  return { header, rows, total, above: all.filter(({ number, cells }) => number <= found.index && !isEmpty(cells)) };
}
