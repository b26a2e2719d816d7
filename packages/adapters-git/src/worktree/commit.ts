import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type CommitRequest, type CommitResult, halt, type Warning } from "@railyard/core";
import { explain, linesOf, railyardIdentity, readConfig } from "../git.ts";
import { copyIndex, pristineIndex } from "./fresh-index.ts";
import { privateConfig } from "./git-guard.ts";
import { copyUntrackedHooks } from "./local-files.ts";
import { expectTip } from "./shared-state.ts";
import type { Site } from "./site.ts";

const COMMIT_HOOKS = ["pre-commit", "prepare-commit-msg", "commit-msg", "post-commit"];
const PENDING_OPERATIONS = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"];

type Config = ReadonlyMap<string, string>;

/** The folder of the hooks that a commit would run, if there are any. */
async function hooksFolder(site: Site, config: Config) {
  const withHooks = (path: string | undefined) => {
    // A relative path into .git means the user's git directory, which in a worktree is elsewhere.
    const expanded = path
      ?.replace(/^~(?=\/)/, () => site.env.HOME ?? "~")
      .replace(/^(\.\/)?\.git(?=\/)/, () => site.repository.gitDir);
    const folder = expanded && resolve(site.path, expanded);
    return folder && COMMIT_HOOKS.some((hook) => existsSync(join(folder, hook))) ? folder : undefined;
  };
  const configured = config.get("core.hookspath");
  await copyUntrackedHooks(site, configured);
  if (configured !== undefined) return withHooks(configured);
  // What set-up asked for counts only where the user has no hooks, so that it can add hooks and never switch any off.
  const usual = withHooks(join(site.repository.gitDir, "hooks"));
  if (usual || !existsSync(privateConfig(site))) return usual;
  return withHooks((await readConfig(site.git, ["--file", privateConfig(site)])).get("core.hookspath"));
}

function identityOf({ env }: Site, config: Config) {
  const email = config.get("user.email") ?? config.get("committer.email") ?? env.GIT_COMMITTER_EMAIL ?? env.EMAIL;
  const warnings: Warning[] = [];
  if (email) return { env: {}, warnings };
  const message =
    "git has no user.email here, so the commit is by Railyard. Set user.name and user.email to make it yours.";
  return { env: railyardIdentity, warnings: [{ code: "no_git_identity", message }] };
}

/** Runs `git commit`, unsigned, and gives the message as the hooks left it, or why there is no commit to keep. */
async function throughHooks(site: Site, request: CommitRequest, folder: string, identity: Record<string, string>) {
  const messageFile = join(site.stateFolder, "commit-message");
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
          ...site.where,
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
  const shown = await site.git.run([
    "rev-list",
    "--max-count=1",
    "--format=%T %P%n%B",
    `refs/heads/${site.branch}`,
    "--",
  ]);
  const [header = "", shape, ...message] = linesOf(shown);
  if (shape !== `${request.tree} ${site.baseCommit}`) return { kind: "altered" } as const;
  return {
    kind: "accepted",
    commit: header.slice("commit ".length),
    message: `${message.join("\n").trimEnd()}\n`,
  } as const;
}

/** Signing is a step of its own, so that its failure is told from a hook's, and has its own short time limit. */
async function makeCommit(
  site: Site,
  request: CommitRequest,
  message: string,
  sign: boolean,
  env: Record<string, string>,
) {
  const args = ["commit-tree", sign ? "--gpg-sign" : "--no-gpg-sign", "-p", site.baseCommit, request.tree];
  if (!sign) return site.git.run(args, { env, stdin: message });
  const { signingTimeoutMs: timeoutMs, hooks } = request;
  const signed = await site.git.attempt(args, { env, stdin: message, timeoutMs, signal: hooks.signal });
  if (signed.ok) return signed.text;
  throw halt(
    "signing_failed",
    signed.timedOut
      ? `Signing the commit did not finish within ${timeoutMs / 1000} seconds. The signer may be waiting for a passphrase.`
      : `The commit could not be signed: ${explain(signed.stderr)}`,
    "Unlock or repair your signing key",
  );
}

export async function commit(site: Site, request: CommitRequest): Promise<CommitResult> {
  const branch = `refs/heads/${site.branch}`;
  const moveBranch = async (to: string) => {
    await site.git.run(["update-ref", "-m", "railyard: commit", branch, to]);
    expectTip(site, to);
  };
  const config = await readConfig(site.git);
  const identity = identityOf(site, config);
  const sign = /^(true|yes|on|1)$/i.test(config.get("commit.gpgsign") ?? "");
  const folder = await hooksFolder(site, config);
  await site.git.run(["symbolic-ref", "HEAD", branch]);
  // The worktree's own index may carry an agent's flags, and git a merge that the agent began.
  await copyIndex(pristineIndex(site), join(site.gitDir, "index"));
  for (const file of PENDING_OPERATIONS) rmSync(join(site.gitDir, file), { force: true });
  await site.git.run(["read-tree", "--reset", "-i", request.tree]);

  let made: string | undefined;
  try {
    let { message } = request;
    if (folder !== undefined) {
      await moveBranch(site.baseCommit);
      const result = await throughHooks(site, request, folder, identity.env);
      if (result.kind !== "accepted") return result;
      message = result.message;
      if (!sign) made = result.commit;
    }
    made ??= await makeCommit(site, request, message, sign, identity.env);
    return { kind: "committed", commit: made, ranHooks: folder !== undefined, warnings: identity.warnings };
  } finally {
    await moveBranch(made ?? site.baseCommit);
  }
}
