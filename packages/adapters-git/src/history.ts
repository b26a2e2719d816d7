import { existsSync } from "node:fs";
import { type FileStat, type History, type Processes, refuse, type Repository, type Variables } from "@railyard/core";
import { advance, holderOf } from "./branches.ts";
import { commitContents } from "./commit-contents.ts";
import { explain, type Git, gitAt, linesOf } from "./git.ts";
import { findReceipt, keepReceipt, pushReceipt } from "./receipts.ts";
import { commitAt, fetchBranch, push, remotesOf } from "./remotes.ts";
import { merge } from "./merge.ts";
import { makeCommit } from "./signing.ts";

const RECENT_COMMITS = 30;
const TEMPLATE_FOLDERS = [".", ".github/", ".gitea/", ".forgejo/", "docs/", ".gitlab/merge_request_templates/"];
const TEMPLATE = /(^|\/)(pull_request_template(\.(md|txt))?|merge_request_templates\/default\.md)$/i;

async function stat(git: Git, from: string, to: string): Promise<FileStat[]> {
  const entries = await git.list(["diff-tree", "-r", "-z", "--numstat", "--no-renames", from, to]);
  return entries.map((entry) => {
    const [added = "-", removed = "-", ...path] = entry.split("\t");
    return {
      path: path.join("\t"),
      added: added === "-" ? null : Number(added),
      removed: removed === "-" ? null : Number(removed),
    };
  });
}

export function gitHistory(processes: Processes, { path, gitDir }: Repository, env: Variables): History {
  const place = existsSync(path) ? path : gitDir;
  const git = gitAt(processes, env, ["-C", place]);
  const log = async (...args: string[]) => linesOf(await git.run(["log", "--no-show-signature", ...args, "--"]));
  const tip = async (branch: string) => (await commitAt(git, `refs/heads/${branch}`)) ?? null;

  return {
    remotes: (preferred) => remotesOf(git, preferred),

    async fetch(remote, branch, signal) {
      const { commit = null, failure } = await fetchBranch(git, remote, branch, signal);
      if (failure !== undefined) throw refuse("git_failed", `${remote} cannot be reached: ${failure}`);
      return commit;
    },

    push: (request) =>
      push(
        processes,
        env,
        !request.hookHasRun && request.worktree && existsSync(request.worktree) ? request.worktree : place,
        request,
      ),

    async pushReceipt(remote, tree, text, signal) {
      await keepReceipt(git, tree, text);
      return pushReceipt(git, remote, tree, signal);
    },
    findReceipt: (tree, signal) => findReceipt(git, tree, signal),

    resolve: async (revision) => (/^-|\0/.test(revision) ? null : ((await commitAt(git, revision)) ?? null)),
    tip,
    treeOf: (commit) => git.run(["rev-parse", "--verify", `${commit}^{tree}`]),
    contains: async (commit, ancestor) =>
      (await git.attempt(["merge-base", "--is-ancestor", "--", ancestor, commit])).ok,
    mergeBase: async (a, b) => (await git.ask(["merge-base", a, b])) ?? null,
    stat: (from, to) => stat(git, from, to),
    patch: async (from, to) => (await git.attempt(["diff-tree", "--patch", "--find-renames", from, to])).stdout,

    commits: async (from, to) =>
      (await log("--reverse", "--first-parent", "--format=%H %s", `${from}..${to}`)).map((line) => ({
        id: line.slice(0, line.indexOf(" ")),
        subject: line.slice(line.indexOf(" ") + 1),
      })),

    subjects: (commit) => log("--no-merges", `--max-count=${RECENT_COMMITS}`, "--format=%s", commit),

    async pullRequestTemplate(commit) {
      const names = await git.list(["ls-tree", "-z", "--name-only", "--full-tree", commit, ...TEMPLATE_FOLDERS]);
      const name = names.find((candidate) => TEMPLATE.test(candidate));
      return name === undefined ? null : ((await git.ask(["cat-file", "blob", `${commit}:${name}`])) ?? null);
    },

    contents: commitContents(git),

    merge: (ours, theirs) => merge(git, ours, theirs),

    commit: (request) => makeCommit(git, env, request),

    advance: (branch, from, to) => advance({ git, processes, env, gitDir }, branch, from, to),

    async pin(name, commit) {
      await git.run(["update-ref", `refs/railyard/kept/${name}`, commit]);
      return `refs/railyard/kept/${name}`;
    },

    // The empty old value means that it must not exist.
    async createBranch(branch, commit) {
      await git.run(["update-ref", `refs/heads/${branch}`, commit, ""]);
    },

    deleteBranch: async (branch, expected) =>
      (await holderOf(git, branch)) === undefined &&
      (await git.attempt(["update-ref", "-d", `refs/heads/${branch}`, expected])).ok,

    async switchTo(branch) {
      const user = gitAt(processes, env, ["-C", path], { inUsersCheckout: true });
      const { ok, stderr } = await user.attempt(["switch", "--quiet", "--no-guess", "--no-overwrite-ignore", branch]);
      if (!ok) throw refuse("checkout_not_deliverable", `${path} stays as it is, because git says: ${explain(stderr)}`);
    },
  };
}
