// drizzle takes longer to write a query than SQLite takes to answer it, so those of a fixed shape are written once.
import { getTableColumns, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Db } from "../connection.ts";

interface Query<Row> {
  prepare(): { all(values?: Record<string, unknown>): Row[] };
}

/** Stands for the argument in a query that is given to `rowsBy` or `rowBy`. */
export const key = sql.placeholder("key");

/** A new row gets a higher one than any that is there, so it is the order of insertion. */
export const inserted = sql`rowid`;

export const olderThan = (rows: SQLiteTable, id: string | undefined) =>
  id === undefined ? undefined : sql`rowid < (select rowid from ${rows} where id = ${id})`;

/** For a query with placeholders of its own, or none. */
export function rowsOf<Row>(query: Query<Row>) {
  let prepared: ReturnType<typeof query.prepare> | undefined;
  return (values?: Record<string, unknown>) => (prepared ??= query.prepare()).all(values);
}

export function rowsBy<Row>(query: Query<Row>) {
  const rows = rowsOf(query);
  return (value: string) => rows({ key: value });
}

export function rowBy<Row>(query: Query<Row>) {
  const rows = rowsBy(query);
  return (value: string) => rows(value)[0];
}

/** Inserts a row. With a `target`, a row that has the same values there takes on the other fields that are given. */
export function writerOf<Table extends SQLiteTable>(db: Db, into: Table, target: SQLiteColumn[] = []) {
  const columns: [string, SQLiteColumn][] = Object.entries(getTableColumns(into));
  const byShape = new Map<string, { run(values: Record<string, unknown>): unknown }>();

  // Bare placeholders, because through a column's own, drizzle would encode a null as JSON.
  const slots = (some: typeof columns) =>
    Object.fromEntries(some.map(([name]) => [name, sql`${sql.placeholder(name)}`]));

  function prepare(given: typeof columns) {
    const insert = db.insert<SQLiteTable>(into).values(slots(given));
    if (target.length === 0) return insert.prepare();
    // Setting a key, even to what it is, has SQLite search every table that refers to it.
    const others = given.filter(([, column]) => !target.includes(column));
    return insert.onConflictDoUpdate({ target, set: slots(others.length > 0 ? others : given) }).prepare();
  }

  return (row: Table["$inferInsert"]) => {
    const fields: Record<string, unknown> = row;
    const given = columns.filter(([name]) => fields[name] !== undefined);
    const shape = given.map(([name]) => name).join();
    const statement = byShape.get(shape) ?? prepare(given);
    byShape.set(shape, statement);
    const values = given.map(([name, column]) => [
      name,
      fields[name] === null ? null : column.mapToDriverValue(fields[name]),
    ]);
    statement.run(Object.fromEntries(values));
  };
}
