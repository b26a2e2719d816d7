import { existsSync, mkdirSync, readFileSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { halt, type InTurn, type Processes, type Variables, type WorkspaceRef } from "@railyard/core";
import { gitAt } from "../git.ts";

export interface Folders {
  worktrees: string;
  /** What the host records about each worktree, kept outside it. */
  state: string;
  temp: string;
}

/** A member of a joint workspace lies in a `folder` of it, and knows that of the next member. */
export type SiteRef = WorkspaceRef & { folder?: string; nextFolder?: string };

/** The user's own checkout. */
export interface Checkout {
  head: { branch: string; commit: string };
  /** Its uncommitted files, each with its size and time. */
  files: Record<string, string>;
}

/** What all the worktrees of one Railyard share. */
export interface Common {
  processes: Processes;
  folders: Folders;
  inTurn: InTurn;
  /** Every run of a repository looks at the same checkout, before and after each step. */
  shareCheckout: (path: string, read: () => Promise<Checkout>) => Promise<Checkout>;
}

/** One worktree's places, and git bound to them. */
export function siteOf({ processes, folders, inTurn, shareCheckout }: Common, ref: SiteRef, env: Variables) {
  const place = join(ref.id, ref.folder ?? "");
  const path = join(folders.worktrees, place);
  const gitDir = join(ref.repository.gitDir, "worktrees", ref.id);
  const stateFolder = join(folders.state, place);
  // Named outright: an agent can replace the `.git` file through which git would find it.
  const where = ["-C", path, `--git-dir=${gitDir}`, `--work-tree=${path}`];
  // git looks for its signer and its filters from within the worktree, where a relative folder would be an agent's.
  const own = env.PATH ? { ...env, PATH: env.PATH.split(delimiter).filter(isAbsolute).join(delimiter) } : env;
  return {
    ...ref,
    processes,
    folders,
    env: own,
    inTurn,
    shareCheckout,
    path,
    gitDir,
    stateFolder,
    where,
    tempFolder: join(folders.temp, place),
    git: gitAt(processes, own, where),
    /** In the user's checkout. */
    userGit: gitAt(processes, env, [
      "-C",
      existsSync(ref.repository.path) ? ref.repository.path : ref.repository.gitDir,
    ]),
  };
}

export type Site = ReturnType<typeof siteOf>;

export const scratchOf = ({ id, repository, env, folder, ...common }: Site, baseCommit: string) =>
  siteOf(common, { id: `${id}_fresh`, repository, baseCommit, branch: null, folder }, env);

/** A JSON file in the state folder, replaced atomically. Only this adapter writes it. */
export function stateFile<Value>(name: string) {
  return {
    read({ stateFolder }: Site): Value | undefined {
      const file = join(stateFolder, name);
      return existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as Value) : undefined;
    },
    write({ stateFolder }: Site, value: Value) {
      mkdirSync(stateFolder, { recursive: true, mode: 0o700 });
      writeFileSync(join(stateFolder, `${name}.new`), JSON.stringify(value));
      renameSync(join(stateFolder, `${name}.new`), join(stateFolder, name));
    },
  };
}

export const isWithin = (folder: string, path: string) => path === folder || path.startsWith(folder + sep);

/** The absolute path of a file in the worktree. Refuses one that a link would take outside. */
export function inside(site: Site, relative: string) {
  const target = resolve(site.path, relative);
  let existing = dirname(target);
  while (!existsSync(existing)) existing = dirname(existing);
  if (isWithin(realpathSync(site.path), realpathSync(existing))) return target;
  throw halt("path_escapes", `${relative} leads out of the worktree through a link.`, "Replace the link with a folder");
}
