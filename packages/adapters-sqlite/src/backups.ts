import { randomUUID } from "node:crypto";
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { isRefusal, messageOf, refuse } from "@railyard/core";
import { attach, type Attachment } from "./attachment.ts";
import { damaged } from "./faults.ts";

/** A new name among a database's backups. Names that end alike sort by time. */
export const backupName = (database: string, label: string) =>
  join(dirname(database), "backups", `${new Date().toISOString().replace(/[:.]/g, "-")}-${label}.db`);

function checkCopy(copy: string, original: string) {
  const file = attach(copy);
  try {
    file.check("integrity");
  } catch (error) {
    throw isRefusal(error) ? damaged(original, "a copy of it fails the integrity check") : error;
  } finally {
    file.close();
  }
}

/** The copy gets its name only once it is whole, checked and on the disk. It never replaces a file. */
export function backUp({ path, connection }: Attachment, to: string) {
  if (existsSync(to)) throw refuse("backup_failed", `${to} exists already. Name a new file.`);
  const draft = `${to}.${randomUUID()}.part`;
  try {
    mkdirSync(dirname(to), { recursive: true, mode: 0o700 });
    writeFileSync(draft, "", { mode: 0o600 });
    connection.prepare("VACUUM data INTO ?").run([draft]);
    checkCopy(draft, path);
    const descriptor = openSync(draft, "r+");
    fsyncSync(descriptor);
    closeSync(descriptor);
    renameSync(draft, to);
    return { path: to, bytes: statSync(to).size };
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    if (isRefusal(error)) throw error;
    throw refuse(
      "backup_failed",
      `The backup could not be written to ${to}: ${messageOf(error)}. Make room there, or name another place.`,
    );
  }
}
