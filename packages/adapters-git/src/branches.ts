import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type History, type Processes, type Variables } from "@railyard/core";
import { explain, type Git, gitAt } from "./git.ts";
import { whileMerging } from "./merging.ts";
import { commitAt } from "./remotes.ts";

/** The checkout that has a branch, if one does. */
export async function holderOf(git: Git, branch: string) {
  const fields = await git.list(["worktree", "list", "--porcelain", "-z"]);
  const at = fields.indexOf(`branch refs/heads/${branch}`);
  return at < 0
    ? undefined
    : fields
        .slice(0, at)
        .findLast((field) => field.startsWith("worktree "))
        ?.slice("worktree ".length);
}

/** During a rebase or a bisect HEAD is detached, and git will put the branch back where it thinks that it was. */
function isInOperation(gitDir: string, branch: string) {
  const linked = join(gitDir, "worktrees");
  const folders = [gitDir, ...(existsSync(linked) ? readdirSync(linked).map((name) => join(linked, name)) : [])];
  return folders
    .flatMap((folder) =>
      ["rebase-merge/head-name", "rebase-apply/head-name", "BISECT_START"].map((file) => join(folder, file)),
    )
    .some(
      (file) =>
        existsSync(file) &&
        readFileSync(file, "utf8")
          .trim()
          .replace(/^refs\/heads\//, "") === branch,
    );
}

export async function advance(
  { git, processes, env, gitDir }: { git: Git; processes: Processes; env: Variables; gitDir: string },
  branch: string,
  from: string,
  to: string,
): ReturnType<History["advance"]> {
  const moved = { reason: "head_changed", message: `${branch} keeps moving. Merge again when it is still.` } as const;
  const hasMoved = async () => (await commitAt(git, `refs/heads/${branch}`)) !== from;
  if (isInOperation(gitDir, branch))
    return {
      reason: "integration_branch_busy",
      message: `${branch} is being rebased or bisected. Finish that, then merge again.`,
    };
  const holder = await holderOf(git, branch);
  if (await hasMoved()) return moved;
  if (holder === undefined)
    return (await git.attempt(["update-ref", "-m", "railyard: merge", `refs/heads/${branch}`, to, from])).ok
      ? null
      : moved;

  // Without these flags git overwrites ignored files, or stashes and leaves conflict markers while it reports success.
  const flags = ["--quiet", "--ff-only", "--no-overwrite-ignore", "--no-autostash", "--no-verify-signatures"];
  const merging = gitAt(processes, env, ["-C", holder], { inUsersCheckout: true }).attempt(["merge", ...flags, to], {
    env: { GIT_REFLOG_ACTION: "railyard: merge" },
  });
  const merged = await whileMerging(gitDir, merging);
  if (merged.ok) return null;
  if (await hasMoved()) return moved;
  const message = `${holder} has uncommitted work in the way, and nothing was changed. Commit or stash it, then merge again. git says: ${explain(merged.stderr)}`;
  return { reason: "dirty", message };
}
