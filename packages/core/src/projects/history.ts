import type { CommitContents } from "../secrets/commit-contents.ts";

export interface Remote {
  name: string;
  /** As configured, and as git rewrites it. */
  urls: string[];
}

export interface FileStat {
  path: string;
  /** Null for a binary file. */
  added: number | null;
  removed: number | null;
}

type AdvanceRefusal = "head_changed" | "dirty" | "integration_branch_busy";

/** A repository's commits, branches and remotes, for what comes after a run. Rejects with refusals. */
export interface History {
  /** Null without a remote. */
  remotes(preferredBase: string | null): Promise<{ base: Remote; push: Remote } | null>;
  /** The remote branch's commit, with its objects, or null if there is no such branch. */
  fetch(remote: string, branch: string, signal: AbortSignal): Promise<string | null>;
  /** The user's pre-push hook runs in `worktree`, else in their checkout. */
  push(request: {
    remote: string;
    branch: string;
    commit: string;
    worktree: string | null;
    /** The one commit that may be pushed over, if the branch is still at it. Without, the push is not forced. */
    replaces: string | null;
    /** The caller has run the hook, so nothing is done in the worktree. LFS files are still uploaded. */
    hookHasRun: boolean;
    signal: AbortSignal;
  }): Promise<void>;
  /** Stores a tree's receipt and sends it. Gives the reason if the remote does not take it. */
  pushReceipt(remote: string, tree: string, text: string, signal: AbortSignal): Promise<string | null>;
  /** Looks in the repository, then on each remote. */
  findReceipt(tree: string, signal: AbortSignal): Promise<string | null>;

  /** The commit that a user's word names. */
  resolve(revision: string): Promise<string | null>;
  tip(branch: string): Promise<string | null>;
  treeOf(commit: string): Promise<string>;
  /** A commit contains itself. False if either is unknown. */
  contains(commit: string, ancestor: string): Promise<boolean>;
  mergeBase(a: string, b: string): Promise<string | null>;
  stat(from: string, to: string): Promise<FileStat[]>;
  patch(from: string, to: string): Promise<string>;
  /** Oldest first, along first parents. */
  commits(from: string, to: string): Promise<{ id: string; subject: string }[]>;
  /** The latest commits that are not merges. */
  subjects(commit: string): Promise<string[]>;
  pullRequestTemplate(commit: string): Promise<string | null>;
  contents: CommitContents;

  /** Touches no file. The tree of a conflict holds markers. */
  merge(ours: string, theirs: string): Promise<{ tree: string; conflicts: string[] }>;
  /** With a time limit it is the user's commit, signed if they sign. Without, it is Railyard's own. */
  commit(request: { tree: string; parents: string[]; message: string; signingTimeoutMs?: number }): Promise<string>;
  /** Moves a branch forward, with the files of the checkout that has it. Uncommitted work survives, or nothing happens. */
  advance(branch: string, from: string, to: string): Promise<{ reason: AdvanceRefusal; message: string } | null>;

  /** Keeps a commit below `refs/railyard/kept/`. Gives the ref. */
  pin(name: string, commit: string): Promise<string>;
  createBranch(branch: string, commit: string): Promise<void>;
  /** False if the branch has moved or is checked out. True if it is gone. */
  deleteBranch(branch: string, expected: string): Promise<boolean>;
  /** Switches the user's checkout, unless that would overwrite anything. */
  switchTo(branch: string): Promise<void>;
}
