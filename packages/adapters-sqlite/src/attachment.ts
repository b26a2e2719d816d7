import Database from "libsql";
import { damaged, explained } from "./faults.ts";

export interface Attachment {
  path: string;
  connection: Database.Database;
  execute: (sql: string) => void;
  version: () => number;
  /** Reads every page. The thorough check also compares the indexes with their tables. */
  check: (depth: "quick" | "integrity") => void;
  close: () => void;
}

/**
 * Opens a file as `data`. It is attached to an in-memory connection, because libsql keeps a connection's own file open
 * until its statements are garbage-collected, whereas detaching closes it at once.
 */
export function attach(path: string): Attachment {
  const connection = new Database(":memory:");
  try {
    connection.exec("PRAGMA busy_timeout=5000; PRAGMA foreign_keys=ON");
    explained(path, () => connection.prepare("ATTACH ? AS data").run([path]));
  } catch (error) {
    connection.close();
    throw error;
  }
  const ask = (sql: string) => explained(path, () => (connection.prepare(sql).raw().all([]) as unknown[][])[0]?.[0]);
  return {
    path,
    connection,
    execute: (sql) => void explained(path, () => connection.exec(sql)),
    version: () => Number(ask("PRAGMA data.user_version")),
    check(depth) {
      const finding = String(ask(`PRAGMA data.${depth}_check(1)`));
      if (finding !== "ok") throw damaged(path, finding.split("\n").at(-1) ?? "");
    },
    close() {
      connection.exec("DETACH data");
      connection.close();
    },
  };
}
