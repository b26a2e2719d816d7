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
  const { sessionId, runFolder } = request;
  if (sessionId !== null) return pathsIn(runFolder).find((home) => !isLink(home) && holds(home, sessionId));
  return freshHome(request);
}

export const freshHome = ({ runFolder, folder, access }: CallRequest<unknown>) =>
  join(runFolder, `${access}-${createHash("sha256").update(folder).digest("hex").slice(0, 12)}`);

/** A program's folder in the user's home, if there is one, with the names in it that configure the program. */
export const stateIn = (folder: string, settings: readonly string[]) => ({
  paths: existsSync(folder) ? [folder] : [],
  settings: settings.map((name) => join(folder, name)),
});

/** A sandboxed program can put a link in place of a folder of its home, and the host must not follow that. */
const isLink = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true;

/** Links each of the paths that exists into a folder, in place of what has that name there. */
export function linkInto(folder: string, paths: readonly string[]) {
  if (isLink(folder)) rmSync(folder);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const path of paths.filter((one) => existsSync(one))) {
    const link = join(folder, basename(path));
    rmSync(link, { recursive: true, force: true });
    symlinkSync(path, link);
  }
}

/** Once the program has ended, nothing that holds a key or leads to one stays in the data folder. */
export function clearHome(folder: string, copies: readonly string[]) {
  if (isLink(folder)) return rmSync(folder);
  for (const path of pathsIn(folder))
    if (copies.includes(basename(path)) || isLink(path)) rmSync(path, { recursive: true, force: true });
}
