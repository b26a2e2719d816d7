import type { Variables } from "../settings/environment.ts";

/** A repository on a forge, as its remote's address names it. */
export interface ForgeRepository {
  host: string;
  /** Such as `acme/app`. */
  path: string;
  /** The address of the forge's front page, where that may be other than `https://HOST`. */
  server?: string;
}

/** What a remote's address says. Its path may begin with the folder of the forge's server. */
export interface ForgeAddress {
  host: string;
  path: string;
  /** Null for SSH and git's own protocol. */
  web: "http" | "https" | null;
}

export interface PullRequestCheck {
  name: string;
  state: "pending" | "passed" | "failed";
  url: string | null;
}

export interface PullRequest {
  number: number;
  url: string;
  state: "open" | "closed" | "merged";
  draft: boolean;
  body: string;
  baseBranch: string;
  headBranch: string;
  /** May lag behind a push. */
  headCommit: string;
  /** The path of the repository that holds the head branch. Null if that has been deleted. */
  headRepository: string | null;
  /** Of the head commit. */
  checks: PullRequestCheck[];
}

interface ReviewComment {
  /** Unique within the pull request, and stable. */
  id: string;
  author: string;
  body: string;
  path: string | null;
  line: number | null;
}

export type MergeMethod = "merge" | "squash" | "rebase";

export interface ForgeContext {
  /** The basics, and this forge's own variables. */
  env: Variables;
  signal: AbortSignal;
  /** Runs a short command outside any repository. Exit code 127 means that it was not found. */
  run(program: {
    command: string;
    args: readonly string[];
    env: Variables;
    stdin?: string;
  }): Promise<{ exitCode: number | null; stdout: string; stderr: string }>;
}

/** One repository's pull requests. A failure rejects with an error whose message names the cause and the remedy. */
export interface PullRequests {
  get(number: number): Promise<PullRequest>;
  /** In any state, from a branch of this name in any repository. Those that ended long ago, and checks, may be left out. */
  find(headBranch: string): Promise<PullRequest[]>;
  /** Opens a draft. Not safe to repeat: the caller looks first. */
  create(request: {
    head: ForgeRepository;
    headBranch: string;
    baseBranch: string;
    title: string;
    body: string;
  }): Promise<PullRequest>;
  // These are safe to repeat.
  setBody(number: number, body: string): Promise<void>;
  setBase(number: number, branch: string): Promise<void>;
  publish(number: number): Promise<void>;
  close(number: number): Promise<void>;
  reopen(number: number): Promise<void>;
  /** Only if the head is still `commit`, and never past the base's protection. A null method means the repository's. */
  merge(number: number, request: { commit: string; method: MergeMethod | null; whenReady: boolean }): Promise<void>;
  cancelAutoMerge(number: number): Promise<void>;
  /** What reviewers have asked for, oldest first. */
  comments(number: number): Promise<ReviewComment[]>;
  canWrite(author: string): Promise<boolean>;
  /** A failed check's output, or null where the forge does not hold it. */
  log(check: PullRequestCheck): Promise<string | null>;
}

interface HostedRepository {
  /** For git to push to. */
  url: string;
  isPrivate: boolean;
}

/** A host of pull requests. Git's own traffic does not go through it. */
export interface Forge {
  id: string;
  name: string;
  /** Its credentials and settings. Pushes get them too, for credential helpers. Agents and checks never do. */
  variables: readonly string[];
  /** The repository's place on this forge, or null if the host is not one of its kind. Must send nothing to the host. */
  recognise(address: ForgeAddress, context: ForgeContext): Promise<ForgeRepository | null>;
  open(repository: ForgeRepository, context: ForgeContext): PullRequests | Promise<PullRequests>;
  /** For a forge on which a new project can get its repository. A name is `NAME` or `OWNER/NAME`. */
  repositories?: {
    find(name: string, context: ForgeContext): Promise<HostedRepository | null>;
    /** Makes an empty one. Not safe to repeat: the caller looks first. */
    createPrivate(name: string, context: ForgeContext): Promise<HostedRepository>;
  };
}

export interface Forges {
  list(): Forge[];
}

/** What a forge may say about its failure, so that nobody has to read the message. */
export interface ForgeError extends Error {
  rateLimited?: boolean;
  notFound?: boolean;
  retryAfterSeconds?: number;
}
