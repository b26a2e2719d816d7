import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { isRefusal, refuse, type Store } from "@railyard/core";
import { attach } from "./attachment.ts";
import { backupName } from "./backups.ts";
import { sqliteStore } from "./store.ts";

function copyWithLog(from: string, to: string) {
  mkdirSync(dirname(to), { recursive: true, mode: 0o700 });
  for (const part of ["", "-wal"].filter((ending) => existsSync(from + ending))) {
    copyFileSync(from + part, to + part);
    chmodSync(to + part, 0o600);
  }
}

/** Newest first. Databases that a restore set aside are not among them. */
export function listBackups(database: string) {
  const folder = dirname(backupName(database, ""));
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith(".db") && !name.endsWith("-replaced.db"))
    .toSorted()
    .toReversed()
    .map((name) => join(folder, name));
}

/** Gives the store of a copy that has passed every check, so that the backup itself is never written to. */
function openCopy(backup: string, copy: string) {
  const unusable = (cause: string) => `${backup} ${cause}. Nothing was changed. Name another backup.`;
  copyWithLog(backup, copy);
  try {
    const file = attach(copy);
    try {
      if (file.version() === 0) throw refuse("database_damaged", "");
      file.check("integrity");
    } finally {
      file.close();
    }
    return sqliteStore(copy);
  } catch (error) {
    if (!isRefusal(error) || error.code === "disk_full") throw error;
    const cause = error.code === "database_too_new" ? "was made by a newer Railyard" : "is damaged, or is not a backup";
    throw refuse(error.code, unusable(cause));
  }
}

/** For the data folder's owner, while the database is closed. Gives where the one that it replaces now is. */
export function restoreDatabase(database: string, backup: string, adjust: (store: Store) => void) {
  if (!statSync(backup, { throwIfNoEntry: false })?.isFile())
    throw refuse("backup_failed", `There is no file ${backup}. \`railyard backup list\` shows the backups.`);
  const workFolder = mkdtempSync(`${database}-restoring-`);
  try {
    const copy = join(workFolder, "copy.db");
    const store = openCopy(backup, copy);
    try {
      adjust(store);
      store.backUp(join(workFolder, "ready.db"));
    } finally {
      store.close();
    }
    const aside = existsSync(database) ? backupName(database, "replaced") : null;
    // Copied, so that there is a database at every moment. A log that stayed would be applied to the wrong one.
    if (aside) copyWithLog(database, aside);
    for (const part of ["-wal", "-shm"]) rmSync(database + part, { force: true });
    renameSync(join(workFolder, "ready.db"), database);
    return aside;
  } finally {
    rmSync(workFolder, { recursive: true, force: true });
  }
}
