import { existsSync, statSync } from "node:fs";
import { isRefusal, messageOf, type NewEvent, type Store } from "@railyard/core";
import { backUp, backupName } from "./backups.ts";
import { connect, type Db } from "./connection.ts";
import { damaged } from "./faults.ts";
import { migrations as ownMigrations } from "./migrations.gen.ts";
import { diskReserve } from "./reserve.ts";
import * as schema from "./schema/index.ts";
import { tablesOf } from "./tables/index.ts";

function requireTables(db: Db, path: string) {
  try {
    for (const table of Object.values(schema)) db.select().from(table).limit(0).all();
  } catch (error) {
    throw isRefusal(error) ? error : damaged(path, messageOf(error));
  }
}

/** One connection, in the one process that owns the data folder. */
export function sqliteStore(path: string, migrations: readonly string[] = ownMigrations): Store {
  // SQLite takes an empty file for a new database. The reserve shows that this one has been in use.
  if (statSync(path, { throwIfNoEntry: false })?.size === 0 && existsSync(`${path}-reserve`))
    throw damaged(path, "it is empty");
  const reserve = diskReserve(`${path}-reserve`);
  const { db, file } = connect(path, migrations);
  try {
    requireTables(db, path);
  } catch (error) {
    file.close();
    throw error;
  }
  const listeners = new Set<(events: readonly NewEvent[]) => void>();
  const appended: NewEvent[] = [];
  const tables = tablesOf(db, (event) => appended.push(event));

  function commit<Value>(change: () => Value): Value {
    file.execute("BEGIN IMMEDIATE");
    try {
      const value = change();
      if (value instanceof Promise) throw new TypeError("A transaction cannot be asynchronous");
      file.execute("COMMIT");
      return value;
    } catch (error) {
      appended.length = 0;
      // SQLite has already rolled back after some errors, such as a full disk.
      if (file.connection.inTransaction) file.execute("ROLLBACK");
      if (isRefusal(error) && error.code === "disk_full" && reserve.spend()) return commit(change);
      throw error;
    }
  }

  return {
    read: tables,
    write(change) {
      const value = commit(() => change(tables));
      const events = appended.splice(0);
      if (events.length === 0) return value;
      reserve.refill();
      for (const listener of listeners) listener(events);
      return value;
    },
    onEvents(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    backUp: (to) => backUp(file, to ?? backupName(path, "manual")),
    close: file.close,
  };
}
