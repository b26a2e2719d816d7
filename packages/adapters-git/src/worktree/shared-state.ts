import { copyFileSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { listSome, type Warning } from "@railyard/core";
import { readConfig } from "../git.ts";
import { installGitGuard } from "./git-guard.ts";
import { type Branches, branchesIn, mendHead, mendPointer, readRefs } from "./head.ts";
import { outdatePrivateGit } from "./private-git.ts";
import { accountForReflog } from "./reflog.ts";
import { type Site, stateFile } from "./site.ts";
import { mendStash, readStash, type StashEntry } from "./stash.ts";
import { readSurroundings, type Surroundings, surroundingsWarnings } from "./surroundings.ts";

const WATCH_FILE = "watch.json";
const watched = stateFile<{ branches: Branches; stash: StashEntry[]; hooks: string[]; surroundings?: Surroundings }>(
  WATCH_FILE,
);

const configFiles = (site: Site) =>
  [join(site.repository.gitDir, "config"), join(site.stateFolder, "watched-config")] as const;

/** Each with its size and time. Installers such as pre-commit's write here from any worktree. */
function sharedHooks(site: Site) {
  const folder = join(site.repository.gitDir, "hooks");
  return (existsSync(folder) ? readdirSync(folder) : []).map((name) => {
    const stats = lstatSync(join(folder, name), { throwIfNoEntry: false });
    return `${name}/${stats?.size}/${stats?.mtimeMs}`;
  });
}

function hookWarnings(before: string[], now: string[]): Warning[] {
  const differing = [...before, ...now].filter((hook) => before.includes(hook) !== now.includes(hook));
  const names = [...new Set(differing.map((hook) => hook.slice(0, hook.indexOf("/"))))];
  const message = `The repository's git hooks changed during the run: ${listSome(names)}. If that was not you, check them.`;
  return names.length > 0 ? [{ code: "git_hooks_changed", message }] : [];
}

async function observe(site: Site, withSurroundings: boolean) {
  const reading = readRefs(site);
  const [refs, surroundings] = await Promise.all([
    reading,
    withSurroundings ? readSurroundings(site, reading) : undefined,
  ]);
  const branches = branchesIn(refs);
  return { branches, stash: branches.hasStash ? await readStash(site) : [], hooks: sharedHooks(site), surroundings };
}

export async function watch(site: Site, { sandboxed }: { sandboxed: boolean }) {
  copyFileSync(...configFiles(site));
  watched.write(site, await observe(site, !sandboxed));
  outdatePrivateGit(site);
  mkdirSync(site.tempFolder, { recursive: true, mode: 0o700 });
  installGitGuard(site);
}

/** The host has moved the run's branch on purpose. */
export function expectTip(site: Site, commit: string) {
  const state = watched.read(site);
  if (!state) return;
  state.branches.tips[`refs/heads/${site.branch}`] = commit;
  watched.write(site, state);
}

/** Reported and not undone: the user may have made the change, in their own checkout. */
async function configWarnings(site: Site): Promise<Warning[]> {
  const [shared, copy] = configFiles(site);
  if (readFileSync(shared).equals(readFileSync(copy))) return [];
  const [now, before] = await Promise.all([shared, copy].map((file) => readConfig(site.git, ["--file", file])));
  const keys = [...new Set([...(before?.keys() ?? []), ...(now?.keys() ?? [])])].filter(
    (key) => before?.get(key) !== now?.get(key) && !/^(branch|lfs|submodule)\./.test(key),
  );
  if (keys.length === 0) return [];
  const message = `The repository's git configuration changed during the run: ${listSome(keys)}. If that was not you, check it.`;
  return [{ code: "git_config_changed", message }];
}

export async function mend(site: Site) {
  const before = watched.read(site);
  if (!before) return { warnings: [], problem: null };
  // The worktree's processes are gone by now, so this lock is one that a killed git left.
  rmSync(join(site.gitDir, "index.lock"), { force: true });
  const pointer = mendPointer(site);
  const now = await observe(site, before.surroundings !== undefined);
  const stash = await mendStash(site, before.stash, now.stash);
  const head =
    site.branch === null ? { warnings: [], problem: null } : await mendHead(site, before.branches, now.branches);
  accountForReflog(site);
  // A branch that had moved may have been put back just now.
  const isCalm = isDeepStrictEqual(now.branches, before.branches);
  const around = now.surroundings && (isCalm ? now.surroundings : await readSurroundings(site));
  const warnings = [
    ...pointer,
    ...stash.warnings,
    ...head.warnings,
    ...hookWarnings(before.hooks, now.hooks),
    ...(await configWarnings(site)),
    ...(before.surroundings && around ? await surroundingsWarnings(site, before.surroundings, around) : []),
  ];
  rmSync(join(site.stateFolder, WATCH_FILE));
  return { warnings, problem: stash.problem ?? head.problem };
}
