import type { Repository } from "../projects/project.ts";
import type { Problem, Warning } from "../runs/problem.ts";
import type { Confinement } from "../sandbox/sandbox.ts";
import type { CommitContents } from "../secrets/commit-contents.ts";
import type { Variables } from "../settings/environment.ts";
import type { ProcessExit, RecordedRequest } from "../system/processes.ts";

/** At the root of a worktree. Nothing in it is ever part of a tree. */
export const LENT_FOLDER = ".railyard-attachments";

export interface WorkspaceRef {
  id: string;
  repository: Repository;
  baseCommit: string;
  /** Null for a scratch worktree on no branch. */
  branch: string | null;
  /** With any, it is a folder that holds a worktree of each, under its name, and `baseCommit` is a joint id. */
  members?: readonly { repository: Repository; onBranch: boolean }[];
}

/** Something that a check could read although the tree does not hold it, or that only works on this machine. */
export interface Blocker {
  code: "nested_repository" | "dirty_submodule" | "machine_link" | "outside_repositories" | "repository_accepted";
  path: string;
  message: string;
  /** It is not a tracked file, so moving it away lifts the block. */
  untracked: boolean;
}

export interface Inspection {
  /** The files as they stand, whatever the worktree's own index says, without ignored files and local ones. */
  tree: string;
  blockers: Blocker[];
  /** Local files that have changed since they were put there. */
  editedLocalFiles: string[];
}

export interface Change {
  status: "added" | "modified" | "deleted";
  path: string;
  /** The mode and object id on the newer side. */
  object: string;
}

/** A way in which the worktree differs from a fresh checkout of its tree that has been set up. */
export interface Impurity {
  kind: "untracked" | "filtered";
  path: string;
}

export interface CommitRequest {
  tree: string;
  /** The base commit, or the two sides of the merge that it stands in for. */
  parents: string[];
  message: string;
  /** In place of `message`, by a member's name. */
  messages?: ReadonlyMap<string, string>;
  /** How the user's hooks are run. */
  hooks: Pick<RecordedRequest, "env" | "folder" | "marker" | "timeoutMs" | "signal" | "onLine" | "confinement">;
  signingTimeoutMs: number;
}

export type CommitResult =
  | { kind: "committed"; commit: string; ranHooks: boolean; warnings: Warning[] }
  | ({ kind: "rejected" } & ProcessExit)
  /** A hook changed what was committed. */
  | { kind: "altered" };

/** A push from one of a run's repositories. */
export interface PushOrder {
  repositoryId: string;
  remote: string;
  branch: string;
  commit: string;
  /** The remote's commit. */
  replaces: string | null;
}

export interface Release {
  removed: boolean;
  /** Why it stayed: a clause that follows "because". */
  reason: string | null;
  refs: string[];
  keptFiles: boolean;
  /** Build folders whose larger files went with the worktree. */
  trimmed: string[];
}

/** For callers who are not trusted with the machine. It follows no link and shows no local file, and rejects with refusals. */
export interface ScopedFiles {
  /** The empty path is the root. */
  list(path: string): Promise<{ path: string; type: "file" | "folder" }[]>;
  /** Only UTF-8 text. `hash` is the file's SHA-256. */
  read(path: string): Promise<{ text: string; hash: string; bytes: number }>;
  /** Whole or not at all, and only if the file still has that hash. Its mode is kept. */
  replace(path: string, expectedHash: string, text: string): Promise<void>;
}

/** One worktree, or several side by side. Expected failures reject with a `Halt`. */
export interface Workspace {
  path: string;
  tempFolder: string;
  /** Goes first on the PATH of agents and commands. Its `git` keeps them off what all worktrees share. */
  guardFolder: string;
  /** Of one over several repositories, each alone. `contents` and `prePush` are to be had from these. */
  members: Workspace[];

  exists(): Promise<boolean>;
  /** Makes the branch and the worktree, whole or not at all, and copies local files in. Adopts an earlier try's. */
  create(options: {
    lfs: "fetch" | "skip";
    localFiles: readonly string[];
    confinement: Confinement | undefined;
    signal: AbortSignal;
  }): Promise<Warning[]>;
  /** A scratch worktree at the commit, of which this one has one at a time. It goes with this one at the latest. Does no I/O. */
  scratch(commit: string): Workspace;
  /** Only for a scratch worktree: nothing is saved. */
  remove(): Promise<void>;
  /** Lets go of the branch, and leaves the files as they are. */
  detach(): Promise<void>;
  /**
   * Removes the worktree if it still holds `tree`, its last snapshot. Edits and commits made since go under refs, and the
   * worktree then stays unless forced. It always stays for what no ref can hold. Ignored files that are not evidently
   * build output move to `folder`.
   */
  release(request: { tree: string | null; folder: string | null; force: boolean }): Promise<Release>;

  inspect(): Promise<Inspection>;
  changes(fromTree: string, toTree: string): Promise<Change[]>;
  /** The first few, of one kind. */
  impurities(tree: string): Promise<Impurity[]>;
  treeOf(commit: string): Promise<string>;
  /** The files of a tree or a commit, by path. */
  filesIn(tree: string): Promise<ReadonlyMap<string, { object: string; bytes: number }>>;
  /** The text of each object. */
  readFiles(objects: readonly string[]): Promise<Map<string, string>>;
  /** A commit that no ref holds, of a tree or a commit with some changes made to it. */
  draft(start: string, changes: readonly Change[], parent: string): Promise<{ commit: string; tree: string }>;
  /** Of two commits. It touches no file, and the tree of a conflict holds markers. */
  merge(ours: string, theirs: string): Promise<{ tree: string; conflicts: string[] }>;
  /** Stores a tree's receipt in the repository, where clones can fetch it. */
  keepReceipt(tree: string, text: string): Promise<void>;
  /** A patch of everything, or of what lies below one path, without the excluded paths. */
  diff(from: string, tree: string, excluded: readonly string[], below?: string): Promise<string>;
  /** Saves the tree, on top of the base commit, under a ref below `refs/railyard/` that no other tree has had. Gives the ref. */
  snapshot(name: string, tree: string): Promise<string>;
  /** Makes the files match the tree. Ignored and local files are left alone. */
  restore(tree: string): Promise<void>;
  /** Keeps what set-up made out of later trees: these paths until they are edited, and whatever git now ignores. */
  keepLocal(paths: readonly string[]): Promise<void>;
  /** The small local files that may hold secrets, as the user has them and as the worktree does. Empty without a worktree. */
  localSettings(): Promise<{ path: string; text: string }[]>;
  /** Moves those of these paths that exist out of the worktree, into the folder. */
  setAside(paths: readonly string[], folder: string): Promise<void>;
  /** Makes `LENT_FOLDER` hold copies of just these files, or with none removes it. Names those whose source is gone. */
  lend(files: readonly { name: string; source: string }[]): Promise<{ missing: string[] }>;
  scoped: ScopedFiles;
  /** Null unless it is a plain file inside the worktree. */
  describe(path: string): Promise<{ bytes: number; changedMs: number } | null>;
  read(path: string): Promise<string | null>;
  /** Writes a file, or with null removes a file or a folder. */
  write(path: string, content: string | null): Promise<void>;

  /**
   * Notes HEAD, the branches, the stash and the configuration, in a way that outlasts a crash. Without a sandbox, it notes
   * the main checkout and the tags too.
   */
  watch(options: { sandboxed: boolean }): Promise<void>;
  /** Puts right what has happened to them since `watch`, folding away any commits. A problem means that the files cannot be trusted. */
  mend(): Promise<{ warnings: Warning[]; problem: Problem | null }>;

  /** Adds what a sandboxed program needs in order to work here, with a git whose refs and configuration are its own. */
  enclose(base: Confinement, access: "read" | "write"): Promise<Confinement>;

  /** One commit of the tree on top of the base, with the user's hooks and signing. Unless it succeeds, the branch is left at the base. */
  commit(request: CommitRequest): Promise<CommitResult>;
  /** Puts the branch and the files at a commit that another worktree has made. */
  adopt(commit: string): Promise<void>;
  contents: CommitContents;
  /** Runs the user's pre-push hook without pushing, and rejects with `push_rejected`. */
  prePush(
    request: Omit<PushOrder, "repositoryId"> & Pick<RecordedRequest, "env" | "confinement" | "signal">,
  ): Promise<void>;
}

export interface Workspaces {
  /** Does no I/O. `env` is what git itself runs with. */
  open(ref: WorkspaceRef, env: Variables): Workspace;
}
