import { refuse } from "@railyard/core";
import { BetterSQLiteSession } from "drizzle-orm/better-sqlite3/session";
import { BaseSQLiteDatabase, SQLiteSyncDialect } from "drizzle-orm/sqlite-core";
import Database from "libsql";
import { migrations } from "./migrations.gen.ts";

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
function clientOver(connection: Database.Database) {
  const prepared = new Map<string, Database.Statement>();
  function statementFor(sql: string, raw: boolean): Statement {
    const native = () => {
      const key = `${raw} ${sql}`;
      const statement = prepared.get(key) ?? (raw ? connection.prepare(sql).raw() : connection.prepare(sql));
      prepared.set(key, statement);
      return statement;
    };
    return {
      run: (...values) => native().run(values.map(bindable)),
      all: (...values) => native().all(values.map(bindable)),
      // Read to the end, so that no statement stays open on the file.
      get: (...values) => native().all(values.map(bindable))[0],
      raw: () => statementFor(sql, true),
    };
  }
  return { prepare: (sql: string) => statementFor(sql, false) };
}

function migrate(path: string, version: number) {
  if (version > migrations.length)
    throw refuse("database_too_new", `${path} was written by a newer Railyard. Upgrade, or use another RAILYARD_HOME.`);
  if (version === migrations.length) return;
  const connection = new Database(path);
  try {
    const steps = migrations.slice(version).join(";\n");
    connection.exec(`BEGIN IMMEDIATE; ${steps}; PRAGMA user_version=${migrations.length}; COMMIT`);
  } finally {
    connection.close();
  }
}

/**
 * Opens and migrates the database. The file is attached to an in-memory connection, because libsql keeps a connection's
 * own file open until its statements are garbage-collected, whereas detaching closes it at once.
 */
export function connect(path: string) {
  const connection = new Database(":memory:");
  connection.prepare("ATTACH ? AS data").run([path]);
  const close = () => {
    connection.exec("DETACH data");
    connection.close();
  };
  try {
    connection.exec("PRAGMA busy_timeout=5000; PRAGMA foreign_keys=ON");
    connection.exec("PRAGMA data.journal_mode=WAL; PRAGMA data.synchronous=NORMAL");
    const [[version]] = connection.prepare("PRAGMA data.user_version").raw().all([]) as [[number]];
    migrate(path, version);
  } catch (error) {
    close();
    throw error;
  }
  // drizzle's own entry for this driver imports better-sqlite3, so its session is assembled here.
  const dialect = new SQLiteSyncDialect({ casing: "snake_case" });
  const session = new BetterSQLiteSession(clientOver(connection) as never, dialect, undefined);
  const db: Db = new BaseSQLiteDatabase("sync", dialect, session as never, undefined);
  return {
    db,
    execute: (sql: string) => void connection.exec(sql),
    inTransaction: () => connection.inTransaction,
    close,
  };
}
