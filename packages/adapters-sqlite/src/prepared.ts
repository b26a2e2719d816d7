// drizzle takes longer to write a query than SQLite takes to answer it, so those of a fixed shape are written once.
import { sql } from "drizzle-orm";

interface Query<Row> {
  prepare(): { all(values?: Record<string, unknown>): Row[] };
}

/** Stands for the argument in a query that is given to `rowsBy` or `rowBy`. */
export const key = sql.placeholder("key");

export function rowsOf<Row>(query: Query<Row>) {
  const prepared = query.prepare();
  return () => prepared.all();
}

export function rowsBy<Row>(query: Query<Row>) {
  const prepared = query.prepare();
  return (value: string) => prepared.all({ key: value });
}

export function rowBy<Row>(query: Query<Row>) {
  const rows = rowsBy(query);
  return (value: string) => rows(value)[0];
}
