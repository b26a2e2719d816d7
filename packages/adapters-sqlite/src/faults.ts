import { messageOf, refuse } from "@railyard/core";

export const damaged = (path: string, finding: string) =>
  refuse(
    "database_damaged",
    `${path} is damaged, or is not Railyard's (${finding}). It has been left as it is. Put a backup in its place with ` +
      "`railyard backup restore`, or move it away to start afresh: branches and snapshots are in your repositories.",
  );

/** Turns the faults that a user can do something about into refusals. */
export function explained<Value>(path: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    const code = error instanceof Error && "code" in error ? String(error.code) : "";
    if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) throw damaged(path, messageOf(error));
    if (code === "SQLITE_FULL" || code === "SQLITE_IOERR_SHMSIZE")
      throw refuse("disk_full", `The disk that holds ${path} is full. Nothing is lost. Make room, and work goes on.`);
    throw error;
  }
}
