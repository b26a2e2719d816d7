import { lstatSync, readlinkSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { type Blocker, type Change, type Inspection, LENT_FOLDER } from "@railyard/core";
import { railyardIdentity } from "../git.ts";
import { confineFilters } from "./enclose.ts";
import { treeWithChanged } from "./few-changes.ts";
import { type IndexOptions, pristineIndex, withFreshIndex } from "./fresh-index.ts";
import { readLocalPaths } from "./local-files.ts";
import { isWithin, type Site } from "./site.ts";
import { submoduleBlockers, submodulePaths } from "./submodules.ts";

/** Never added, even where the repository forgets to ignore it. Tracked files are not affected. */
const MACHINE_FILES = [
  "/node_modules",
  "/.venv",
  "__pycache__/",
  ".pytest_cache/",
  ".mypy_cache/",
  ".ruff_cache/",
  ".DS_Store",
  "/.claude/settings.local.json",
  `/${LENT_FOLDER}`,
].map((pattern) => `--exclude=${pattern}`);

const NEW_FILES = ["ls-files", "-z", "--others", "--exclude-standard", ...MACHINE_FILES];

const asText = (bytes: string) => Buffer.from(bytes, "latin1").toString("utf8");

/** A link that works only where this worktree, or the user's checkout, happens to be. */
function isMachineLink(site: Site, path: string) {
  const file = join(site.path, path);
  if (!lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return false;
  const link = readlinkSync(file);
  const target = resolve(dirname(file), link);
  const places = [site.path, site.repository.path, site.tempFolder, site.env.HOME];
  return isAbsolute(link) ? places.some((place) => place && isWithin(place, target)) : !isWithin(site.path, target);
}

/** Brings a fresh index up to date with the files. Local files are never even hashed, so no secret enters the object store. */
async function stage(site: Site, options: IndexOptions) {
  const local = readLocalPaths(site);
  const blockers: Blocker[] = [];
  // `add` would run git inside each submodule, with whatever configuration a replaced `.git` there leads to.
  const links = submodulePaths(site);
  await site.git.run(["add", "--update", "--", ...links.map((path) => `:(exclude,literal)${path}`)], options);
  if (links.length > 0) await site.git.run(["update-index", "--remove", "--", ...links], options);
  const added = (await site.git.list(NEW_FILES, { ...options, encoding: "latin1" })).filter((bytes) => {
    const path = asText(bytes).replace(/\/$/, "");
    if (local.has(path)) return false;
    // Git lists another repository as a folder.
    if (bytes.endsWith("/")) {
      const message = `${path} is a git repository of its own. Remove its .git, or the whole folder.`;
      blockers.push({ code: "nested_repository", path, message, untracked: true });
      return false;
    }
    if (isMachineLink(site, path)) {
      const message = `${path} is a link that only works on this machine. Make it relative, within the repository.`;
      blockers.push({ code: "machine_link", path, message, untracked: true });
    }
    return true;
  });
  if (added.length > 0)
    await site.git.run(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], {
      ...options,
      stdin: `${added.join("\0")}\0`,
      encoding: "latin1",
    });
  return { blockers, editedLocalFiles: local.edited };
}

/** Undefined where `stage` is needed. A plain file is never a blocker. */
async function inspectFewChanges(site: Site): Promise<Inspection | undefined> {
  if (submodulePaths(site).length > 0 || (await confineFilters(site, site.stateFolder))) return undefined;
  const local = readLocalPaths(site);
  const options = { env: { GIT_INDEX_FILE: pristineIndex(site) }, encoding: "latin1" } as const;
  const names = (await site.git.list([...NEW_FILES, "--modified", "-t"], options))
    .filter((entry) => !entry.startsWith("? ") || !local.has(asText(entry.slice(2))))
    .map((entry) => entry.slice(2));
  const tree = await treeWithChanged(site, names);
  return tree === undefined ? undefined : { tree, blockers: [], editedLocalFiles: local.edited };
}

export const inspect = async (site: Site) => (await inspectFewChanges(site)) ?? inspectAll(site);

const inspectAll = (site: Site): Promise<Inspection> =>
  withFreshIndex(site, pristineIndex(site), async (options) => {
    const { blockers, editedLocalFiles } = await stage(site, options);
    const tree = await site.git.run(["write-tree"], options);
    const local = readLocalPaths(site);
    const inSubmodules = (await submoduleBlockers(site)).filter(({ path }) => !local.has(path));
    return { tree, blockers: [...blockers, ...inSubmodules], editedLocalFiles };
  });

export const restore = (site: Site, tree: string) =>
  withFreshIndex(site, pristineIndex(site), async (options) => {
    await stage(site, options);
    await site.git.run(["read-tree", "--reset", "-u", tree], options);
  });

export async function changes(site: Site, from: string, to: string): Promise<Change[]> {
  if (from === to) return [];
  const fields = await site.git.list(["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", from, to]);
  return fields.flatMap((field, index) => {
    if (index % 2 === 1) return [];
    const [, mode, , object, letter] = field.split(" ");
    const status = letter === "A" ? "added" : letter === "D" ? "deleted" : "modified";
    return { status, path: fields[index + 1] ?? "", object: `${mode} ${object}` };
  });
}

export const diff = (site: Site, from: string, tree: string, excluded: readonly string[], below = ".") =>
  site.git.run([
    "diff-tree",
    "--patch",
    "--find-renames",
    "--ignore-submodules=none",
    from,
    tree,
    "--",
    `:(literal)${below}`,
    ...excluded.map((path) => `:(exclude,literal)${path}`),
  ]);

/** Its parent is the base, never an agent's commit, whose history could hold what the files no longer do. */
export async function snapshot(site: Site, name: string, tree: string, tag = tree.slice(0, 7)) {
  const ref = `refs/railyard/snapshots/${site.id}/${name.replace(/[^\w-]/g, "_")}-${tag}`;
  const commit = await site.git.run(
    ["commit-tree", "--no-gpg-sign", "-p", site.baseCommit, "-m", `Snapshot ${name} of ${site.id}`, tree],
    { env: railyardIdentity },
  );
  await site.git.run(["update-ref", ref, commit]);
  return ref;
}
