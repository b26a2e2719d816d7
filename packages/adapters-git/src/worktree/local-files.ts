import { constants, existsSync, lstatSync, readFileSync, statSync } from "node:fs";
import { copyFile, mkdir, readFile, readlink, symlink } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import { noteMoment } from "./impurities.ts";
import { inside, type Site, stateFile } from "./site.ts";

const INCLUDE_FILE = ".worktreeinclude";
const MOST_SETTINGS_FILES = 200;
const LARGEST_SETTINGS_BYTES = 64 * 1024;

/**
 * A path that stays out of commits and snapshots, with a stamp by which an edit is noticed.
 * - `copied` came from the user's checkout, and `ignored` is a file that set-up made and git ignored. Both may be secrets.
 * - `made` is any other file that set-up made. Once edited, it is part of the work.
 * - `folder` is an ignored folder that set-up made. Its stamp is a time: what is written into it later is not set-up's.
 */
type Local = [path: string, { kind: "copied" | "ignored" | "made" | "folder"; stamp: string }];

const localPaths = stateFile<Local[]>("local-paths.json");

const statOf = (site: Site, path: string) => lstatSync(join(site.path, path), { throwIfNoEntry: false });

function stampOf(site: Site, path: string) {
  const stats = statOf(site, path);
  return stats?.isDirectory() ? "folder" : `${stats?.size} ${stats?.mtimeMs}`;
}

/** Files, and folders with a closing slash. */
export const ignoredEntries = (site: Site) =>
  site.git.list(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);

export async function keepLocal(site: Site, made: readonly string[]) {
  const known = new Map(localPaths.read(site));
  // Set-up may rewrite a copied file. Only what happens to it afterwards is an edit.
  for (const [path, local] of known) if (local.kind === "copied") local.stamp = stampOf(site, path);
  for (const path of made) known.set(path, { kind: "made", stamp: stampOf(site, path) });
  for (const path of (await ignoredEntries(site)).filter((entry) => !known.has(entry)))
    known.set(path, path.endsWith("/") ? { kind: "folder", stamp: `${Date.now()}` } : { kind: "ignored", stamp: "" });
  localPaths.write(site, [...known]);
  noteMoment(site, "set-up");
}

export function readLocalPaths(site: Site) {
  const entries = localPaths.read(site) ?? [];
  const known = new Map(entries);
  const folders = entries.filter(([, { kind }]) => kind === "folder");
  return {
    has(path: string) {
      const local = known.get(path);
      if (local) return local.kind !== "made" || local.stamp === stampOf(site, path);
      const folder = folders.find(([prefix]) => path.startsWith(prefix));
      return folder !== undefined && (statOf(site, path)?.ctimeMs ?? 0) <= Number(folder[1].stamp);
    },
    edited: entries
      .filter(([path, { kind, stamp }]) => kind === "copied" && stamp !== stampOf(site, path))
      .map(([path]) => path),
  };
}

function smallFile(path: string) {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= LARGEST_SETTINGS_BYTES ? [readFileSync(path, "utf8")] : [];
  } catch {
    return [];
  }
}

/** The user's copy counts too, because an agent may have moved or emptied the worktree's. */
export const localSettings = (site: Site) =>
  (localPaths.read(site) ?? [])
    .filter(([path, { kind }]) => kind === "copied" || (kind !== "folder" && /(^|\/)\.env/.test(path)))
    .map(([path]) => path)
    .filter((path) => !/(^|\/)node_modules\/|\.md$/.test(path))
    .toSorted((a, b) => a.split("/").length - b.split("/").length)
    .slice(0, MOST_SETTINGS_FILES)
    .flatMap((path) =>
      [site.repository.path, site.path].flatMap((root) => smallFile(join(root, path))).map((text) => ({ path, text })),
    );

/** Copies files from the user's checkout without overwriting any. They are recorded first, so that no crash can get one committed. */
async function copyIn(site: Site, candidates: readonly string[]) {
  const paths = [...new Set(candidates)].filter((path) => !path.endsWith("/") && !statOf(site, path));
  if (paths.length === 0) return;
  const earlier = (localPaths.read(site) ?? []).filter(([path]) => !paths.includes(path));
  const record = () =>
    localPaths.write(site, [
      ...earlier,
      ...paths.map((path): Local => [path, { kind: "copied", stamp: stampOf(site, path) }]),
    ]);
  record();
  for (const path of paths) {
    const [from, to] = [join(site.repository.path, path), inside(site, path)];
    await mkdir(dirname(to), { recursive: true });
    // A linked file is copied, so that an edit in the worktree cannot reach the user's. Packages need their links.
    const isLink = lstatSync(from).isSymbolicLink();
    if (isLink && (path.includes("node_modules/") || !statSync(from, { throwIfNoEntry: false })?.isFile()))
      await symlink(await readlink(from), to);
    else await copyFile(from, to, constants.COPYFILE_FICLONE);
  }
  record();
}

async function untrackedBelow(site: Site, paths: readonly string[]) {
  const present = paths.filter((path) => existsSync(join(site.repository.path, path)));
  if (present.length === 0) return [];
  return site.userGit.list(["ls-files", "-z", "--others", "--", ...present], { env: { GIT_LITERAL_PATHSPECS: "1" } });
}

async function included(site: Site) {
  const list = [site.repository.path, site.path]
    .map((root) => join(root, INCLUDE_FILE))
    .find((file) => existsSync(file));
  if (list === undefined) return [];
  const matches = await site.userGit.list(["ls-files", "-z", "--others", "--ignored", `--exclude-from=${list}`]);
  // A pattern such as `.env` also matches deep inside installed packages.
  const wantsPackages = (await readFile(list, "utf8")).includes("node_modules");
  return matches.filter((path) => wantsPackages || !path.split("/").includes("node_modules"));
}

export const copyLocalFiles = async (site: Site, providerFiles: readonly string[]) =>
  copyIn(site, [...(await included(site)), ...(await untrackedBelow(site, providerFiles))]);

/** Husky keeps its runners in an ignored folder, without which git would silently run no hook in a new worktree. */
export async function copyUntrackedHooks(site: Site, hooksPath: string | undefined) {
  if (!hooksPath || isAbsolute(hooksPath) || /^~|^\.git\/|(^|\/)\.\.(\/|$)/.test(hooksPath)) return;
  await copyIn(site, await untrackedBelow(site, [hooksPath]));
}
