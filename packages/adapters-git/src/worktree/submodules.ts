import { existsSync } from "node:fs";
import { mkdir, readdir } from "node:fs/promises";
import { join, posix } from "node:path";
import { type Blocker, firstLine, halt } from "@railyard/core";
import { explain, type Git, gitAt, readConfig } from "../git.ts";
import { copyIndex, withFreshIndex } from "./fresh-index.ts";
import { type Site, stateFile } from "./site.ts";

interface Submodule {
  /** From the top of the worktree. */
  path: string;
  commit: string;
  nested: boolean;
  /** Null for one that `.gitmodules` does not describe, or says not to update. Its folder stays empty. */
  gitDir: string | null;
}

/** A repository whose submodules are being filled: the worktree, or one of its submodules. */
interface Parent {
  git: Git;
  commit: string;
  prefix: string;
  /** The git directory of its counterpart in the user's checkout. */
  userGitDir: string | undefined;
  config: ReadonlyMap<string, string>;
  url: string;
}

const MAX_DEPTH = 10;
const submodules = stateFile<Submodule[]>("submodules.json");

const gitOf = (site: Site, path: string, gitDir: string) =>
  gitAt(site.processes, site.env, [
    "-C",
    join(site.path, path),
    `--git-dir=${gitDir}`,
    `--work-tree=${join(site.path, path)}`,
  ]);

function resolveUrl(url: string, parentUrl: string) {
  if (!/^\.\.?\//.test(url)) return url;
  const [, origin = "", path = ""] = /^(\w+:\/\/[^/]*|[^/]+:)?(.*)$/.exec(parentUrl) ?? [];
  return origin + posix.join(path, url);
}

async function userGitDirOf(site: Site, parent: Parent, path: string, name: string) {
  const checkedOut = await site.userGit.ask([
    "rev-parse",
    "--resolve-git-dir",
    join(site.repository.path, path, ".git"),
  ]);
  const stored = parent.userGitDir && !name.split("/").includes("..") && join(parent.userGitDir, "modules", name);
  return checkedOut ?? (stored && existsSync(stored) ? stored : undefined);
}

/** Clones by hand, because `git submodule update --init` writes to the configuration that the user's checkout shares. */
async function populate(
  site: Site,
  parent: Parent,
  options: { env: Record<string, string>; signal: AbortSignal },
  depth = 0,
) {
  const entries = await parent.git.list(["ls-tree", "-r", "-d", "-z", parent.commit]);
  const links = entries.filter((entry) => entry.startsWith("160000 "));
  const found: Submodule[] = [];
  if (links.length === 0) return found;
  const declared = await readConfig(parent.git, ["--blob", `${parent.commit}:.gitmodules`]);

  for (const entry of links) {
    const [, commit = "", relative = ""] = /(\w+)\t(.*)$/s.exec(entry) ?? [];
    const path = parent.prefix + relative;
    const key = [...declared].find(([name, value]) => name.endsWith(".path") && value === relative)?.[0].slice(0, -5);
    const setting = (name: string) => parent.config.get(`${key}.${name}`) ?? declared.get(`${key}.${name}`);
    if (key === undefined || setting("update") === "none") {
      found.push({ path, commit, nested: depth > 0, gitDir: null });
      continue;
    }
    const unavailable = (cause: string) =>
      halt(
        "submodule_unavailable",
        `The submodule ${path} cannot be filled at ${commit.slice(0, 10)}: ${cause}`,
        "Run `git submodule update --init --recursive` in your checkout",
      );
    if (depth >= MAX_DEPTH) throw unavailable(`it is nested more than ${MAX_DEPTH} deep.`);

    const url = resolveUrl(setting("url") ?? "", parent.url);
    const userGitDir = await userGitDirOf(site, parent, path, key.slice("submodule.".length));
    const gitDir = join(site.gitDir, "modules", encodeURIComponent(path));
    // An address from the repository is not the user's word, so git applies its stricter rules for protocols.
    const distrusting = { ...options, env: { ...options.env, GIT_PROTOCOL_FROM_USER: "0" } };
    await mkdir(join(site.gitDir, "modules"), { recursive: true });
    const clone = ["clone", "--quiet", "--no-checkout", "--origin=origin", `--separate-git-dir=${gitDir}`, "--"];
    const cloned = await site.userGit.attempt(
      [...clone, userGitDir ?? url, join(site.path, path)],
      userGitDir ? options : distrusting,
    );
    if (!cloned.ok) throw unavailable(explain(cloned.stderr));

    const git = gitOf(site, path, gitDir);
    if (url) await git.run(["config", "--", "remote.origin.url", url]);
    if ((await git.ask(["cat-file", "-e", `${commit}^{commit}`])) === undefined) {
      const fetched = await git.attempt(["fetch", "--quiet", "--no-recurse-submodules", "origin", commit], distrusting);
      if (!fetched.ok)
        throw unavailable(`neither your checkout nor its remote has it (${firstLine(explain(fetched.stderr))}).`);
    }
    const checkedOut = await git.attempt(["checkout", "--quiet", "--force", "--detach", commit], options);
    if (!checkedOut.ok) throw unavailable(explain(checkedOut.stderr));
    copyIndex(join(gitDir, "index"), join(gitDir, "pristine-index"));

    const config = userGitDir
      ? await readConfig(git, ["--file", join(userGitDir, "config")])
      : new Map<string, string>();
    const inner = { git, commit, prefix: `${path}/`, userGitDir, config, url };
    found.push({ path, commit, nested: depth > 0, gitDir }, ...(await populate(site, inner, options, depth + 1)));
  }
  return found;
}

/** Fills every submodule, from the user's local objects first. */
export async function populateSubmodules(
  site: Site,
  config: ReadonlyMap<string, string>,
  options: { env: Record<string, string>; signal: AbortSignal },
) {
  const { git, baseCommit, repository } = site;
  const url = config.get("remote.origin.url") ?? repository.path;
  const top = { git, commit: baseCommit, prefix: "", userGitDir: repository.gitDir, config, url };
  submodules.write(site, await populate(site, top, options));
}

async function blockersOf(site: Site, { path, commit, nested, gitDir }: Submodule): Promise<Blocker[]> {
  const blocker = (file: string, message: string, untracked: boolean): Blocker => ({
    code: "dirty_submodule",
    path: file,
    message,
    untracked,
  });
  const stray = (file: string) =>
    blocker(`${path}/${file}`, `${path}/${file} is a new file inside the submodule ${path}.`, true);
  const names = await readdir(join(site.path, path)).catch(() => []);
  if (gitDir === null || names.length === 0) return names.map(stray);

  const git = gitOf(site, path, gitDir);
  const head = await git.run(["rev-parse", "HEAD"]);
  if (head !== commit && (nested || !(await git.ask(["branch", "--remotes", "--contains", head]))))
    return [blocker(path, `The submodule ${path} is at a commit that the repository could not be given.`, false)];
  const status = await withFreshIndex(site, join(gitDir, "pristine-index"), async (options) => {
    if (head !== commit) await git.run(["read-tree", head], options);
    return git.list(
      ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal", "--ignore-submodules=all"],
      options,
    );
  });
  return status.map((line) => {
    const file = line.slice(3).replace(/\/$/, "");
    return line.startsWith("??")
      ? stray(file)
      : blocker(`${path}/${file}`, `${path}/${file} is edited inside the submodule ${path}.`, false);
  });
}

export const submodulePaths = (site: Site) =>
  (submodules.read(site) ?? []).filter(({ nested }) => !nested).map(({ path }) => path);

export async function submoduleBlockers(site: Site) {
  const blockers: Blocker[] = [];
  for (const submodule of submodules.read(site) ?? []) blockers.push(...(await blockersOf(site, submodule)));
  return blockers;
}
