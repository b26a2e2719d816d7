import { type ImportFile, keyword, type Reading } from "railyard/plugin";
import { listIn, plainKey } from "./cells.ts";
import { placesOf } from "./columns.ts";
import { dialectOf, own } from "./dialect.ts";
import { rowReader } from "./row.ts";
import { readTable } from "./table.ts";

type ReadRow = ReturnType<ReturnType<typeof rowReader>>;

const some = (items: readonly string[]) =>
  items.slice(0, 8).join(", ") + (items.length > 8 ? ` and ${items.length - 8} more` : "");

/** A link names a row by any of its ids or by its title. One that names none is passed on, since an earlier import may have it. */
function connect(rows: readonly ReadRow[]) {
  const byName = new Map<string, ReadRow | null>();
  for (const row of rows) {
    const name = `title ${keyword(row.record.title)}`;
    byName.set(name, byName.has(name) ? null : row);
  }
  for (const row of rows.toReversed())
    for (const alias of row.aliases) if (alias) byName.set(`id ${alias.toLowerCase()}`, row);
  const find = (name: string) =>
    byName.get(`id ${plainKey(name).toLowerCase()}`) ??
    (keyword(name) ? byName.get(`title ${keyword(name)}`) : undefined);
  const namesIn = (cell: string) =>
    (/\p{L}/u.test(cell) ? find(cell) : byName.has(`id ${plainKey(cell)}`))
      ? [cell]
      : listIn(cell).flatMap((item) => (/^(?:(?:#|\p{L}\w*-)?\d+(?:\s+|$))+$/u.test(item) ? item.split(/\s+/) : item));
  const keyOf = (name: string) => find(name)?.record.key ?? plainKey(name);
  const isLink = (name: string) => !/^(?:|none|na|no)$/.test(keyword(name));

  for (const { record, links } of rows) {
    record.needs = links.needs.flatMap(namesIn).filter(isLink).map(keyOf);
    if (links.parent && isLink(links.parent)) record.parent = keyOf(links.parent);
  }
  for (const { record, links } of rows) {
    const blocked = links.blocks.flatMap(namesIn).filter(isLink);
    for (const name of blocked)
      if (!find(name)?.record.needs?.includes(record.key)) find(name)?.record.needs?.push(record.key);
    const outside = blocked.filter((name) => !find(name));
    if (outside.length > 0) record.fields = { ...record.fields, Blocks: outside.join(", ") };
  }
}

function readSheet(file: ImportFile, isAlone: boolean) {
  const { header, rows, above, total } = readTable(file.path, file.text());
  const dialect = dialectOf(header);
  const whereIs = ({ number }: { number: number }) => (isAlone ? `row ${number}` : `${file.path}, row ${number}`);
  const read = rowReader(file.path, header, dialect);
  const all = rows.map((row) => read(row.cells, whereIs(row)));

  const seen = new Map<string, number>();
  for (const { record } of all) {
    const isGlobal = dialect.hasGlobalKeys && /^\p{L}.*-\d+$/u.test(record.key);
    if (!isGlobal) record.scope = file.path.split("/").at(-1);
    if (record.key) continue;
    const title = record.title.normalize().toLowerCase();
    seen.set(title, (seen.get(title) ?? 0) + 1);
    record.key = `${title} (${seen.get(title)})`;
  }

  const short = rows
    .filter(({ cells }) => cells.length < header.findLastIndex(Boolean) + 1)
    .map(({ number }) => `${number}`);
  const dates = [...new Set(all.flatMap(({ unreadDates }) => unreadDates))];
  const kept = [...new Set(all.flatMap(({ record }) => Object.keys(record.fields ?? {})))].filter(
    (name) => name !== header[placesOf(header, "key")[0] ?? -1] && name !== header[placesOf(header, "status")[0] ?? -1],
  );
  const notes = [
    `Read as ${dialect.name} saves it, with the titles from "${header[placesOf(header, "title")[0] ?? 0]}".`,
    kept.length > 0 && dialect !== own && `Kept with each spec as text, but not acted on: ${some(kept)}.`,
    dates.length > 0 &&
      `Some dates in ${some(dates)} can be read in several ways or in none, and stay text. Write 2026-01-31.`,
    short.length > 0 && `Fewer cells than the header has are in row ${some(short)}. The last ones count as empty.`,
  ].flatMap((note) => (note ? (isAlone ? note : `${file.path}: ${note}`) : []));
  const skipped = above.map((row) => ({ where: whereIs(row), reason: "It is above the header." }));
  if (total) skipped.push({ where: whereIs(total), reason: "It is a total." });
  return { rows: all, notes, skipped };
}

export function readSheets(files: readonly ImportFile[]): Reading {
  const sheets = files.map((file) => readSheet(file, files.length === 1));
  const rows = sheets.flatMap((sheet) => sheet.rows);
  // A tracker exports a large backlog in several files, whose rows refer to each other.
  for (const scope of new Set(rows.map(({ record }) => record.scope)))
    connect(rows.filter(({ record }) => record.scope === scope));
  return {
    records: rows.map(({ record }) => record),
    notes: sheets.flatMap(({ notes }) => notes),
    skipped: sheets.flatMap(({ skipped }) => skipped),
  };
}
