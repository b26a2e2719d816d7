import { statSync } from "node:fs";
import { refuse } from "@railyard/core";
import { BetterSQLiteSession } from "drizzle-orm/better-sqlite3/session";
import { BaseSQLiteDatabase, SQLiteSyncDialect } from "drizzle-orm/sqlite-core";
import Database from "libsql";
import { attach, type Attachment } from "./attachment.ts";
import { backUp, backupName } from "./backups.ts";
import { explained } from "./faults.ts";

/** A larger file would make every start slow. Damage in it is reported when it is met, and by a backup. */
const MAX_CHECKED_BYTES = 64 * 1024 * 1024;

export type Db = BaseSQLiteDatabase<"sync", unknown>;

/** libsql aborts the whole process when it is given a boolean or an object. */
function bindable(value: unknown) {
  if (typeof value === "boolean") return Number(value);
  if (value === null || typeof value !== "object") return value ?? null;
  throw new TypeError("An object cannot be bound to a statement");
}

interface Statement {
  run(...values: unknown[]): unknown;
  all(...values: unknown[]): unknown[];
  get(...values: unknown[]): unknown;
  raw(): Statement;
}

/** The part of better-sqlite3 that drizzle uses. Statements are kept, because libsql frees them only between ticks. */
function clientOver({ path, connection }: Attachment) {
  const prepared = new Map<string, Database.Statement>();
  function statementFor(sql: string, raw: boolean): Statement {
    const native = () => {
      const key = `${raw} ${sql}`;
      const statement = prepared.get(key) ?? (raw ? connection.prepare(sql).raw() : connection.prepare(sql));
      prepared.set(key, statement);
      return statement;
    };
    return {
      run: (...values) => explained(path, () => native().run(values.map(bindable))),
      all: (...values) => explained(path, () => native().all(values.map(bindable))),
      // Read to the end, so that no statement stays open on the file.
      get: (...values) => explained(path, () => native().all(values.map(bindable)))[0],
      raw: () => statementFor(sql, true),
    };
  }
  return { prepare: (sql: string) => statementFor(sql, false) };
}

function migrate(path: string, steps: readonly string[], version: number) {
  const connection = new Database(path);
  try {
    explained(path, () =>
      connection.exec(`BEGIN IMMEDIATE; ${steps.join(";\n")}; PRAGMA user_version=${version}; COMMIT`),
    );
  } finally {
    if (connection.inTransaction) connection.exec("ROLLBACK");
    connection.close();
  }
}

/** Opens and migrates the database. Nothing is written to one that is refused. */
export function connect(path: string, migrations: readonly string[]) {
  const file = attach(path);
  try {
    const version = file.version();
    if (version > migrations.length)
      throw refuse(
        "database_too_new",
        `${path} was written by a newer Railyard (format ${version}; this one reads up to ${migrations.length}). ` +
          "Upgrade, or go back to the backup that the upgrade made with `railyard backup restore`.",
      );
    if (statSync(path).size <= MAX_CHECKED_BYTES) file.check("quick");
    if (version > 0 && version < migrations.length) backUp(file, backupName(path, `format-${version}`));
    file.execute("PRAGMA data.journal_mode=WAL; PRAGMA data.synchronous=NORMAL");
    if (version < migrations.length) migrate(path, migrations.slice(version), migrations.length);
  } catch (error) {
    file.close();
    throw error;
  }
  // drizzle's own entry for this driver imports better-sqlite3, so its session is assembled here.
  const dialect = new SQLiteSyncDialect({ casing: "snake_case" });
  const session = new BetterSQLiteSession(clientOver(file) as never, dialect, undefined);
  const db: Db = new BaseSQLiteDatabase("sync", dialect, session as never, undefined);
  return { db, file };
}
