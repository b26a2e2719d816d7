import { firstLine } from "@railyard/core";
import { explain, type Git, linesOf, railyardIdentity } from "./git.ts";
import { FETCH_QUIETLY, NETWORK_TIMEOUT_MS } from "./remotes.ts";

/** Named for the tree, so that it still holds after a squash or a rebase that changed no file. */
const refFor = (tree: string) => `refs/railyard/receipts/${tree}`;

const messageAt = (git: Git, ref: string) =>
  git.ask(["log", "--no-show-signature", "--max-count=1", "--format=%b", ref, "--"]);

/** The receipt is the message of a commit that has no files and no parent, so sending it sends nothing else. */
export async function keepReceipt(git: Git, tree: string, text: string) {
  const empty = await git.run(["mktree"], { stdin: "" });
  const stdin = `Receipt for tree ${tree}\n\n${text}\n`;
  const commit = await git.run(["commit-tree", "--no-gpg-sign", empty], { stdin, env: railyardIdentity });
  await git.run(["update-ref", refFor(tree), commit]);
}

/** Forced, because a later receipt for a tree replaces the earlier. No hook runs: it holds no code. */
export async function pushReceipt(git: Git, remote: string, tree: string, signal: AbortSignal) {
  const { ok, stderr } = await git.attempt(
    [
      "push",
      "--quiet",
      "--no-follow-tags",
      "--recurse-submodules=no",
      "--",
      remote,
      `+${refFor(tree)}:${refFor(tree)}`,
    ],
    { timeoutMs: NETWORK_TIMEOUT_MS, signal },
  );
  return ok ? null : firstLine(explain(stderr)) || "it did not answer";
}

export async function findReceipt(git: Git, tree: string, signal: AbortSignal) {
  const local = await messageAt(git, refFor(tree));
  if (local !== undefined) return local;
  for (const remote of linesOf(await git.run(["remote"]))) {
    const ref = `refs/railyard/fetched/${encodeURIComponent(remote)}/receipt%20${tree}`;
    const options = { timeoutMs: NETWORK_TIMEOUT_MS, signal };
    if ((await git.attempt(["fetch", ...FETCH_QUIETLY, "--", remote, `+${refFor(tree)}:${ref}`], options)).ok)
      return (await messageAt(git, ref)) ?? null;
  }
  return null;
}
