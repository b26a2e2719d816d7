import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { hostProcesses } from "@railyard/adapters-host";
import { listBackups as backupsOf, restoreDatabase } from "@railyard/adapters-sqlite";
import { holdRestoredRuns, refuse, runMarker } from "@railyard/core";
import { defaultHome, filesOf } from "./home.ts";
import { takeHome } from "./ownership.ts";

const runsIn = (folder: string) =>
  (existsSync(folder) ? readdirSync(folder) : []).filter((name) => name.startsWith("run_"));

/** The backups in a data folder, newest first. */
export const listBackups = ({ home = defaultHome(process.env) }: { home?: string } = {}) =>
  backupsOf(filesOf(home).database);

/**
 * Puts a backup, by default the newest, in the database's place, and keeps the one that was there. It is no operation,
 * because it must work when no server can start, and none may have the data folder open.
 */
export async function restoreBackup({ home = defaultHome(process.env), path }: { home?: string; path?: string } = {}) {
  const { files, release } = takeHome(home);
  try {
    const backup = path === undefined ? backupsOf(files.database)[0] : resolve(path);
    if (backup === undefined) throw refuse("backup_failed", `${home} holds no backup. Name the file to restore.`);
    let heldRuns: string[] = [];
    let unknownWorktrees: string[] = [];
    const replaced = restoreDatabase(files.database, backup, (store) => {
      heldRuns = store.write((tx) => holdRestoredRuns(tx, new Date().toISOString()));
      unknownWorktrees = runsIn(files.worktrees).flatMap((id) =>
        store.read.runs.get(id) ? [] : join(files.worktrees, id),
      );
    });
    // Agents outlive a crash, and the restored database may not know of them.
    const processes = hostProcesses({ helperFolder: files.helpers, dataFolder: home, env: {} });
    for (const id of runsIn(files.worktrees)) await processes.endStrays(runMarker({ id }), new Date(0).toISOString());
    return { path: backup, replaced, heldRuns, unknownWorktrees };
  } finally {
    release();
  }
}
