import type { Repository } from "../projects/project.ts";
import type { Variables } from "../settings/environment.ts";

type Place = Omit<Repository, "id" | "name">;

/** Makes new repositories. Each method may be cut short at any point and called again. Rejects with refusals. */
export interface Founding {
  /** An empty repository in the data folder, for calls that have no project. */
  blank(env: Variables): Promise<Place>;
  /** The folder's real path, if it is missing, is empty, or holds only what `found` has made with this mark. */
  vacancy(folder: string, mark: string, env: Variables): Promise<string>;
  /** Makes a repository there with these files as its first commit, on `main`. It replaces no file. */
  found(
    request: { folder: string; mark: string; files: Record<string, string>; signingTimeoutMs: number },
    env: Variables,
  ): Promise<Place>;
  /** Pushes `main` there, never by force, and then makes it `origin`. */
  publish(repository: Repository, url: string, env: Variables, signal: AbortSignal): Promise<void>;
}
