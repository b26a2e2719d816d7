import type { Founding } from "../builder/founding.ts";
import type { Warning } from "../runs/problem.ts";
import type { Variables } from "../settings/environment.ts";
import type { History } from "./history.ts";
import type { Repository } from "./project.ts";

export interface Base {
  branch: string;
  commit: string;
  warnings: Warning[];
}

export interface BaseRequest {
  branch: string | null;
  /** Null means `upstream`, else `origin`, else the only one. */
  remote: string | null;
  /** An explicit branch is taken as it stands locally. Any other is fetched first. */
  explicit: boolean;
  /** Accept the result of a fetch from the last few seconds. */
  reuseFetch: boolean;
}

/** The users' repositories, outside any run. Apart from founding one, nothing here writes anywhere but below `refs/railyard/`. Rejects with refusals. */
export interface Repositories extends Founding {
  gitVersion(env: Variables): Promise<string>;
  /** The repository around a folder. It must have a commit. */
  locate(folder: string, env: Variables): Promise<Omit<Repository, "id" | "name">>;
  resolveBase(repository: Repository, request: BaseRequest, env: Variables): Promise<Base>;
  /** The names at the top of a commit, with the content of those in `wanted`. Folders end in a slash. */
  readRoot(
    repository: Repository,
    commit: string,
    wanted: (name: string) => boolean,
    env: Variables,
  ): Promise<Map<string, string>>;
  /** Local branches, and remote ones without the remote's name. */
  branches(repository: Repository, env: Variables): Promise<string[]>;
  /** The paths in the commit that is checked out. */
  files(repository: Repository, env: Variables): Promise<string[]>;
  /** Those of `words` that a file of the commit mentions. */
  mentions(repository: Repository, commit: string, words: readonly string[], env: Variables): Promise<string[]>;
  /** Does no I/O. Unlike the rest, what it gives can push and move branches. */
  history(repository: Repository, env: Variables): History;
  /** Makes a repository in the data folder, with these files as its first commit. Gives its path. */
  createSample(name: string, files: Record<string, string>, env: Variables): Promise<string>;
}
