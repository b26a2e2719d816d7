import { createHash } from "node:crypto";
import { existsSync, lstatSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import type { CallRequest } from "@railyard/kernel/plugin";
import { pathsIn } from "./files.ts";

/**
 * Some programs take settings only from their home folder. Each session gets a home of its own in the run's folder, where
 * Railyard's settings lie beside links to the user's login and the rest. Undefined if the session to continue is in none.
 */
export function sessionHome(request: CallRequest<unknown>, holds: (home: string, sessionId: string) => boolean) {
  const { sessionId, runFolder, folder, access } = request;
  if (sessionId !== null) return pathsIn(runFolder).find((home) => holds(home, sessionId));
  return join(runFolder, `${access}-${createHash("sha256").update(folder).digest("hex").slice(0, 12)}`);
}

/** Links each of the paths that exists into a folder, in place of what has that name there. */
export function linkInto(folder: string, paths: readonly string[]) {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const path of paths.filter((one) => existsSync(one))) {
    const link = join(folder, basename(path));
    rmSync(link, { recursive: true, force: true });
    symlinkSync(path, link);
  }
}

/** Once the program has ended, nothing that holds a key or leads to one stays in the data folder. */
export function clearHome(folder: string, copies: readonly string[]) {
  for (const path of pathsIn(folder))
    if (copies.includes(basename(path)) || lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
      rmSync(path, { force: true });
}
