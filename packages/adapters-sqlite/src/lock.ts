import Database from "libsql";

/**
 * An exclusive lock on a file, which the operating system releases when this process ends, however it ends.
 * Node has no call for that, and SQLite does. Gives the function that releases it, or undefined if another holds it.
 */
export function lockFile(path: string) {
  const connection = new Database(path);
  try {
    // Two that arrive together can each block the other for a moment, so one of them must be allowed to wait.
    connection.exec("PRAGMA busy_timeout=100; PRAGMA journal_mode=MEMORY; BEGIN EXCLUSIVE");
    return () => void connection.close();
  } catch (error) {
    connection.close();
    if (error instanceof Error && "code" in error && error.code === "SQLITE_BUSY") return undefined;
    throw error;
  }
}
