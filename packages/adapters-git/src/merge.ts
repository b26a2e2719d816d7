import { refuse } from "@railyard/core";
import { explain, type Git } from "./git.ts";

export async function merge(git: Git, ours: string, theirs: string) {
  const { exitCode, stdout, stderr } = await git.attempt([
    "merge-tree",
    "--write-tree",
    "-z",
    "--name-only",
    "--no-messages",
    ours,
    theirs,
  ]);
  const [tree = "", ...conflicts] = stdout.split("\0").filter(Boolean);
  // Exit code 1 means a conflict, and also an unknown commit.
  if (!/^[0-9a-f]{40,64}$/.test(tree) || (exitCode !== 0 && exitCode !== 1))
    throw refuse(
      "git_failed",
      exitCode === 129 ? "Merging needs git 2.38 or later. Upgrade git." : `git cannot merge: ${explain(stderr)}`,
    );
  return {
    tree,
    conflicts: exitCode === 1 && conflicts.length === 0 ? ["(a folder that was renamed)"] : [...new Set(conflicts)],
  };
}
