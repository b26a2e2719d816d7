import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Confinement } from "@railyard/core";
import { readConfig } from "../git.ts";
import { guardFolder } from "./git-guard.ts";
import { insideFolder, preparePrivateGit, privatePointer } from "./private-git.ts";
import { isWithin, type Site, stateFile } from "./site.ts";

/** Present once a sandboxed program has had the worktree, whose files are from then on not to be run outside. */
const enclosed = stateFile<Confinement>("confinement.json");

/** The repository's other linked worktrees, the user's among them. */
function otherWorktrees(site: Site) {
  const folder = dirname(site.gitDir);
  const paths = readdirSync(folder).flatMap((name) => {
    try {
      return dirname(resolve(folder, name, readFileSync(join(folder, name, "gitdir"), "utf8").trim()));
    } catch {
      // It is being made or removed.
      return [];
    }
  });
  // Railyard's own are hidden with the data folder, and may go away at any moment.
  return paths.filter((path) => !isWithin(site.folders.worktrees, path) && path !== site.repository.path);
}

/** What every program in the worktree gets. From now on, filters are confined too. */
export function markEnclosed(site: Site, base: Confinement): Confinement {
  const { path, repository } = site;
  const common = {
    ...base,
    hidden: [...base.hidden, ...otherWorktrees(site)],
    readable: [...base.readable, repository.path, repository.gitDir, path, guardFolder(site)],
    writable: [...base.writable, site.tempFolder],
  };
  enclosed.write(site, common);
  return common;
}

export async function enclose(site: Site, base: Confinement, access: "read" | "write"): Promise<Confinement> {
  const { path, repository } = site;
  await preparePrivateGit(site);
  const common = markEnclosed(site, base);
  return {
    ...common,
    writable: [...common.writable, insideFolder(site), ...(access === "write" ? [path] : [])],
    sealed: [...base.sealed, repository.gitDir, ...(access === "write" ? [] : [path])],
    standIns: [...base.standIns, { path: join(path, ".git"), by: privatePointer(site) }],
  };
}

/**
 * For the host's own git, when it reads or writes the worktree's files. A filter of the user's runs in the worktree, and
 * may well be a script there, or import one. Git LFS does neither, and needs the user's logins.
 */
export async function confineFilters(site: Site, indexFolder: string): Promise<Confinement | undefined> {
  const confinement = enclosed.read(site);
  if (!confinement) return undefined;
  const config = await readConfig(site.git);
  const runsCode = ([key, value]: [string, string]) =>
    /^filter\..*\.(clean|smudge|process)$/.test(key) && !/^git[- ]lfs /.test(value);
  if (![...config].some(runsCode)) return undefined;
  const stores = ["objects", ...(config.has("filter.lfs.clean") ? ["lfs"] : [])];
  return {
    ...confinement,
    writable: [
      ...confinement.writable,
      site.path,
      indexFolder,
      ...stores.map((name) => join(site.repository.gitDir, name)),
    ],
    sealed: [...confinement.sealed, join(site.path, ".git"), join(site.repository.gitDir, "objects/info")],
  };
}
