import { existsSync } from "node:fs";
import { mkdir, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Confinement, halt, type Warning, type Workspace } from "@railyard/core";
import { explain, type GitOptions, readConfig } from "../git.ts";
import { confineFilters, markEnclosed } from "./enclose.ts";
import { copyIndex, pristineIndex } from "./fresh-index.ts";
import { installGitGuard } from "./git-guard.ts";
import { noteMoment } from "./impurities.ts";
import { copyLocalFiles, copyUntrackedHooks } from "./local-files.ts";
import { accountForReflog } from "./reflog.ts";
import { scratchOf, type Site, stateFile } from "./site.ts";
import { populateSubmodules } from "./submodules.ts";

/** Written last: a worktree without it is half-made, and holds nobody's work. */
const created = stateFile<Warning[]>("created.json");

export const exists = (site: Site) =>
  created.read(site) !== undefined && existsSync(site.path) && existsSync(site.gitDir);

/** Git names a worktree's own git directory after its folder, so a member is made under its id and then moved. */
const birthplace = (site: Site) => join(dirname(site.path), site.id);

/** Deletes the folders itself: `git worktree prune` would also forget worktrees of the user's on unmounted disks. */
export async function remove(site: Site) {
  const scratch = scratchOf(site, site.baseCommit);
  if (existsSync(scratch.path) || existsSync(scratch.gitDir)) await remove(scratch);
  const erase = (path: string) => rm(path, { recursive: true, force: true, maxRetries: 3 });
  await Promise.all([...new Set([site.path, birthplace(site)]), site.stateFolder, site.tempFolder].map(erase));
  await site.inTurn(`worktrees ${site.repository.gitDir}`, () => erase(site.gitDir));
}

/** Git cannot add two worktrees to one repository at once, so only this short part takes turns. Checkouts run in parallel. */
const register = (site: Site) =>
  site.inTurn(`worktrees ${site.repository.gitDir}`, async () => {
    const { userGit, branch, baseCommit } = site;
    const path = birthplace(site);
    const add = (...args: string[]) => userGit.attempt(["worktree", "add", "--quiet", "--no-checkout", ...args]);
    // Tracking would write .git/config, which every worktree shares.
    let added = await (branch === null
      ? add("--detach", path, baseCommit)
      : add("--no-track", "-b", branch, path, baseCommit));
    // An earlier try may have left its branch behind.
    if (
      !added.ok &&
      branch !== null &&
      (await userGit.ask(["rev-parse", "--verify", `refs/heads/${branch}`])) === baseCommit
    )
      added = await add(path, branch);
    if (added.ok && path !== site.path) added = await userGit.attempt(["worktree", "move", path, site.path]);
    if (!added.ok)
      throw halt("worktree_failed", `The worktree cannot be made: ${explain(added.stderr)}`, "Remove the cause");
  });

/** The commit may be an agent's, and with it the script that a filter of the user's runs. */
async function writeFiles(site: Site, options: GitOptions, rules: Confinement | undefined) {
  const folder = join(site.stateFolder, "checkout");
  if (rules) markEnclosed(site, rules);
  const confinement = await confineFilters(site, folder);
  if (!confinement) return site.git.attempt(["reset", "--quiet", "--hard"], options);
  await mkdir(folder);
  const env = { ...options.env, GIT_INDEX_FILE: join(folder, "index") };
  const written = await site.git.attempt(["read-tree", "--reset", "-u", site.baseCommit], {
    ...options,
    env,
    confinement,
  });
  if (written.ok) copyIndex(env.GIT_INDEX_FILE, join(site.gitDir, "index"));
  return written;
}

async function checkOut(site: Site, { lfs, localFiles, confinement, signal }: Parameters<Workspace["create"]>[0]) {
  // No time limit: large repositories and LFS downloads take as long as they take.
  const options = { signal, env: { GIT_LFS_SKIP_SMUDGE: lfs === "skip" ? "1" : "0" } };
  await mkdir(site.stateFolder, { recursive: true, mode: 0o700 });
  await mkdir(site.tempFolder, { recursive: true, mode: 0o700 });
  const [config, reset] = await Promise.all([readConfig(site.git), writeFiles(site, options, confinement)]);
  if (!reset.ok)
    throw halt(
      "checkout_failed",
      `The files cannot be checked out: ${explain(reset.stderr)}`,
      /\blfs\b/i.test(reset.stderr)
        ? "Install Git LFS and run `git lfs fetch` in your checkout (new runs can do without, after `railyard config set lfs skip`)"
        : "Remove the cause",
    );
  copyIndex(join(site.gitDir, "index"), pristineIndex(site));
  await populateSubmodules(site, config, options);
  await copyLocalFiles(site, localFiles);
  await copyUntrackedHooks(site, config.get("core.hookspath"));
  installGitGuard(site);
  noteMoment(site, "checked-out");
  accountForReflog(site);

  const attributes = await readFile(join(site.path, ".gitattributes"), "utf8").catch(() => "");
  if (!/^[^#]*\bfilter=lfs\b/m.test(attributes) || config.has("filter.lfs.clean")) return [];
  const message =
    "The repository uses Git LFS, which is not set up here, so those files are pointers. Run `git lfs install`.";
  return [{ code: "lfs_missing", message }];
}

/** For a worktree in which nobody has worked. */
export async function unmake(site: Site) {
  await remove(site);
  if (site.branch !== null) await site.userGit.ask(["update-ref", "-d", `refs/heads/${site.branch}`, site.baseCommit]);
}

export async function create(site: Site, options: Parameters<Workspace["create"]>[0]) {
  const earlier = created.read(site);
  if (earlier) return earlier;
  if (existsSync(site.path) || existsSync(site.gitDir)) await remove(site);
  await mkdir(dirname(site.path), { recursive: true, mode: 0o700 });
  await register(site);
  try {
    const warnings = await checkOut(site, options);
    created.write(site, warnings);
    return warnings;
  } catch (error) {
    await unmake(site);
    throw error;
  }
}
