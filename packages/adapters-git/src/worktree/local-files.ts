import { constants, existsSync, lstatSync, statSync } from "node:fs";
import { copyFile, mkdir, readFile, readlink, symlink } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import { inside, type Site, stateFile } from "./site.ts";

const INCLUDE_FILE = ".worktreeinclude";

/** Each path that stays out of commits and snapshots. A copied file has a stamp, by which an edit is noticed. */
const localPaths = stateFile<[path: string, stamp: string | null][]>("local-paths.json");

function stampOf(site: Site, path: string) {
  const stats = lstatSync(join(site.path, path), { throwIfNoEntry: false });
  return stats ? `${stats.size} ${stats.mtimeMs}` : "gone";
}

export function keepLocal(site: Site, paths: readonly string[]) {
  const known = new Map(localPaths.read(site));
  // Set-up may rewrite a copied file. Only what happens to it afterwards is an edit.
  for (const [path, stamp] of known) if (stamp !== null) known.set(path, stampOf(site, path));
  for (const path of paths) if (!known.has(path)) known.set(path, null);
  localPaths.write(site, [...known]);
}

export function readLocalPaths(site: Site) {
  const entries = localPaths.read(site) ?? [];
  return {
    paths: new Set(entries.map(([path]) => path)),
    edited: entries.filter(([path, stamp]) => stamp !== null && stamp !== stampOf(site, path)).map(([path]) => path),
  };
}

/** Copies files from the user's checkout without overwriting any. They are recorded first, so that no crash can get one committed. */
async function copyIn(site: Site, candidates: readonly string[]) {
  const paths = [...new Set(candidates)].filter(
    (path) => !path.endsWith("/") && !lstatSync(join(site.path, path), { throwIfNoEntry: false }),
  );
  if (paths.length === 0) return;
  const earlier = (localPaths.read(site) ?? []).filter(([path]) => !paths.includes(path));
  const record = () =>
    localPaths.write(site, [...earlier, ...paths.map((path): [string, string] => [path, stampOf(site, path)])]);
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
