import { existsSync, lstatSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type CommitRequest, type CommitResult, halt } from "@railyard/core";
import { expandPath, gitAt, linesOf, readConfig } from "../git.ts";
import { commitTree, type Config, identityOf, signsCommits } from "../signing.ts";
import { copyIndex, pristineIndex, withFreshIndex } from "./fresh-index.ts";
import { privateConfig } from "./git-guard.ts";
import { copyUntrackedHooks } from "./local-files.ts";
import { outdatePrivateGit, preparePrivateGit, privateGitDir } from "./private-git.ts";
import { expectTip } from "./shared-state.ts";
import type { Site } from "./site.ts";
import { restore } from "./tree.ts";

const COMMIT_HOOKS = ["pre-commit", "prepare-commit-msg", "commit-msg", "post-commit"];

function forgetOperations(site: Site) {
  for (const file of ["MERGE_HEAD", "MERGE_MODE", "CHERRY_PICK_HEAD", "REVERT_HEAD"])
    rmSync(join(site.gitDir, file), { force: true });
}

export const hooksPathOf = (site: Site, path: string) =>
  resolve(site.path, expandPath(path, site.env, site.repository.gitDir));

/** The folder of the hooks that a commit would run, if there are any. */
async function hooksFolder(site: Site, config: Config) {
  const withHooks = (path: string | undefined) => {
    const folder = path && hooksPathOf(site, path);
    return folder && COMMIT_HOOKS.some((hook) => existsSync(join(folder, hook))) ? folder : undefined;
  };
  const configured = config.get("core.hookspath");
  await copyUntrackedHooks(site, configured);
  if (configured !== undefined) return withHooks(configured);
  // What set-up asked for counts only where the user has no hooks, so that it can add hooks and never switch any off.
  const usual = withHooks(join(site.repository.gitDir, "hooks"));
  if (usual || !lstatSync(privateConfig(site), { throwIfNoEntry: false })?.isFile()) return usual;
  return withHooks((await readConfig(site.git, ["--file", privateConfig(site)])).get("core.hookspath"));
}

/** Runs `git commit`, unsigned, and gives the message as the hooks left it, or why there is no commit to keep. */
async function throughHooks(site: Site, request: CommitRequest, folder: string, identity: Record<string, string>) {
  const { confinement } = request.hooks;
  if (confinement) {
    outdatePrivateGit(site);
    await preparePrivateGit(site);
  }
  const where = confinement
    ? ["-C", site.path, `--git-dir=${privateGitDir(site)}`, `--work-tree=${site.path}`]
    : site.where;
  const messageFile = join(confinement ? privateGitDir(site) : site.stateFolder, "commit-message");
  writeFileSync(messageFile, request.message);
  const settings = [`core.hooksPath=${folder}`, "gc.auto=0", "maintenance.auto=false"].flatMap((one) => ["-c", one]);
  // Hooks take turns, because tools such as lint-staged use the stash that all worktrees share.
  const { exitCode, timedOut } = await site.inTurn(
    `hooks ${site.repository.gitDir}`,
    () =>
      site.processes.record({
        ...request.hooks,
        command: "git",
        args: [
          ...where,
          ...settings,
          "commit",
          "--quiet",
          "--no-gpg-sign",
          "--cleanup=whitespace",
          "--file",
          messageFile,
        ],
        cwd: site.path,
        env: { ...request.hooks.env, ...identity },
        mergeOutput: true,
      }),
    request.hooks.signal,
  );
  if (exitCode !== 0 || timedOut) return { kind: "rejected", exitCode, timedOut } as const;
  const shown = await gitAt(site.processes, request.hooks.env, where).run(
    ["rev-list", "--max-count=1", "--format=%T %P%n%B", `refs/heads/${site.branch}`, "--"],
    { confinement, signal: request.hooks.signal },
  );
  const [header = "", shape, ...message] = linesOf(shown);
  if (shape !== `${request.tree} ${request.parents.join(" ")}`) return { kind: "altered" } as const;
  return {
    kind: "accepted",
    // Only the message leaves a sandbox. The commit is made again outside, from the verified tree.
    commit: confinement ? undefined : header.slice("commit ".length),
    message: `${message.join("\n").trimEnd()}\n`,
  } as const;
}

export async function moveBranch(site: Site, to: string) {
  await site.git.run(["update-ref", "-m", "railyard: commit", `refs/heads/${site.branch}`, to]);
  expectTip(site, to);
}

/** The worktree's own index may carry an agent's flags, and git a merge that the agent began. */
async function resetIndex(site: Site, tree: string) {
  await withFreshIndex(site, pristineIndex(site), async (options) => {
    await site.git.run(["read-tree", "--reset", "-i", tree], options);
    copyIndex(options.env.GIT_INDEX_FILE, join(site.gitDir, "index"));
  });
  forgetOperations(site);
}

export async function adopt(site: Site, at: string) {
  await restore(site, at);
  await resetIndex(site, at);
  // Said first, or after a crash this move to another's commit would be taken for an agent's.
  expectTip(site, at);
  await moveBranch(site, at);
}

export async function commit(site: Site, request: CommitRequest): Promise<CommitResult> {
  const config = await readConfig(site.git);
  const identity = identityOf(site.env, config);
  const sign = signsCommits(config);
  const folder = await hooksFolder(site, config);
  await site.git.run(["symbolic-ref", "HEAD", `refs/heads/${site.branch}`]);
  await resetIndex(site, request.tree);

  let made: string | undefined;
  try {
    let { message } = request;
    if (folder !== undefined) {
      const [first = site.baseCommit, merged] = request.parents;
      await moveBranch(site, first);
      if (merged) writeFileSync(join(site.gitDir, "MERGE_HEAD"), `${merged}\n`);
      if (merged) writeFileSync(join(site.gitDir, "MERGE_MODE"), "no-ff");
      const result = await throughHooks(site, request, folder, identity.env);
      if (result.kind !== "accepted") return result;
      message = result.message;
      if (!sign) made = result.commit;
    }
    if (made === undefined) {
      const signing = sign ? { timeoutMs: request.signingTimeoutMs, signal: request.hooks.signal } : undefined;
      const result = await commitTree(site.git, { ...request, message, env: identity.env, signing });
      if (result.commit === undefined)
        throw halt("signing_failed", result.failure, "Unlock or repair your signing key");
      made = result.commit;
    }
    return { kind: "committed", commit: made, ranHooks: folder !== undefined, warnings: identity.warnings };
  } finally {
    forgetOperations(site);
    await moveBranch(site, made ?? site.baseCommit);
  }
}
