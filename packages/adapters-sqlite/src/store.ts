import type { NewEvent, Store } from "@railyard/core";
import { connect } from "./connection.ts";
import { tablesOf } from "./tables.ts";

/** One connection, in the one process that owns the data folder. */
export function sqliteStore(path: string): Store {
  const connection = connect(path);
  const listeners = new Set<(events: readonly NewEvent[]) => void>();
  const appended: NewEvent[] = [];
  const tables = tablesOf(connection.db, (event) => appended.push(event));

  function commit<Value>(change: () => Value) {
    connection.execute("BEGIN IMMEDIATE");
    try {
      const value = change();
      if (value instanceof Promise) throw new TypeError("A transaction cannot be asynchronous");
      connection.execute("COMMIT");
      return value;
    } catch (error) {
      appended.length = 0;
      // SQLite has already rolled back after some errors, such as a full disk.
      if (connection.inTransaction()) connection.execute("ROLLBACK");
      throw error;
    }
  }

  return {
    read: tables,
    write(change) {
      const value = commit(() => change(tables));
      const events = appended.splice(0);
      if (events.length > 0) for (const listener of listeners) listener(events);
      return value;
    },
    onEvents(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    close: connection.close,
  };
}
