import { refuse } from "@railyard/core";
import { explain, type Git } from "../git.ts";

const SEARCH_MS = 8000;
/** Their names are arguments. */
const MOST_UNTRACKED = 1000;
const MOST_PATHSPECS = 100;

export const literally = (paths: readonly string[]) => paths.map((path) => `:(literal)${path}`);

/** What is tracked is not ignored, and nor is a folder that holds any. With the index, git would read all of it for each path. */
export async function ignoredAmong(git: Git, folder: string, paths: readonly string[]) {
  if (paths.length === 0) return new Set<string>();
  const { exitCode, stdout, stderr } = await git.attempt(["check-ignore", "--no-index", "-z", "--stdin"], {
    stdin: paths.map((path) => `./${path}\0`).join(""),
  });
  if (exitCode !== 0 && exitCode !== 1) throw refuse("git_failed", `git check-ignore failed: ${explain(stderr)}`);
  const matched = stdout.split("\0").flatMap((path) => path.slice("./".length) || []);
  const ignored = new Set(matched);
  if (ignored.size === 0) return ignored;
  const below = matched.length <= MOST_PATHSPECS ? matched : folder ? [folder] : [];
  for (const tracked of await git.list(["ls-files", "-z", "--", ...literally(below)]))
    for (let end = tracked.length; end > 0; end = tracked.lastIndexOf("/", end - 1))
      ignored.delete(tracked.slice(0, end));
  return ignored;
}

const listed = async (git: Git, signal: AbortSignal, ...which: string[]) =>
  (await git.list(["ls-files", "-z", ...which, "--exclude-standard"], { signal })).filter(
    (path) => !path.endsWith("/"),
  );

export const allPaths = async (git: Git, signal: AbortSignal) => [
  ...new Set(await listed(git, signal, "--cached", "--others")),
];

/** Only names, because the matching lines of a large repository have no bound. */
export async function pathsHolding(git: Git, text: string, matchCase: boolean, signal: AbortSignal) {
  async function grep(...scope: string[]) {
    const flags = ["-l", "-z", "-I", "-F", "--no-color", "--full-name", ...(matchCase ? [] : ["-i"])];
    const options = { signal, timeoutMs: SEARCH_MS, env: { LC_ALL: "C.UTF-8" } };
    const { exitCode, timedOut, stdout, stderr } = await git.attempt(["grep", ...flags, "-e", text, ...scope], options);
    if (!timedOut && exitCode !== 0 && exitCode !== 1)
      throw refuse("git_failed", `git grep failed: ${explain(stderr)}`);
    return { paths: stdout.split("\0").slice(0, -1), complete: !timedOut };
  }
  // `--untracked` alone would pass over tracked files that match a pattern of .gitignore.
  async function untracked() {
    const paths = await listed(git, signal, "--others");
    if (paths.length === 0) return { paths, complete: true };
    const found = await grep("--untracked", "--", ...literally(paths.slice(0, MOST_UNTRACKED)));
    return { paths: found.paths, complete: found.complete && paths.length <= MOST_UNTRACKED };
  }
  const both = await Promise.all([grep(), untracked()]);
  return {
    paths: [...new Set(both.flatMap(({ paths }) => paths))].toSorted(),
    complete: both.every(({ complete }) => complete),
  };
}
