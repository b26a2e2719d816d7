import { clipStart, firstLine, type History, plainText, type Processes, refuse, type Variables } from "@railyard/core";
import { explain, type Git, linesOf } from "./git.ts";

export const NETWORK_TIMEOUT_MS = 60_000;
/** A pre-push hook may run a test suite, and LFS may upload. */
const PUSH_TIMEOUT_MS = 30 * 60_000;

export const FETCH_QUIETLY = [
  "--quiet",
  "--no-tags",
  "--no-prune",
  "--no-recurse-submodules",
  "--no-write-fetch-head",
  "--refmap=",
];

export const commitAt = (git: Git, ref: string) => git.ask(["rev-parse", "--verify", "--quiet", `${ref}^{commit}`]);

const firstOf = (names: string[], candidates: (string | null | undefined)[]) =>
  candidates.find((name) => name && names.includes(name)) ?? (names.length === 1 ? names[0] : undefined);

/** Where work starts from and goes back to. In a fork, that is `upstream`. */
export async function baseRemoteOf(git: Git, preferred: string | null) {
  const names = linesOf(await git.run(["remote"]));
  if (preferred !== null && !names.includes(preferred))
    throw refuse("invalid_settings", `baseRemote is "${preferred}", and there is no such remote. Correct or unset it.`);
  return { names, base: firstOf(names, [preferred, "upstream", "origin"]) };
}

export async function remotesOf(git: Git, preferred: string | null): ReturnType<History["remotes"]> {
  const { names, base } = await baseRemoteOf(git, preferred);
  if (!base) return null;
  const describe = async (name: string) => {
    const urls = [
      await git.ask(["config", "--get", `remote.${name}.url`]),
      await git.ask(["remote", "get-url", "--", name]),
    ];
    return { name, urls: [...new Set(urls.flatMap((url) => url ?? []))] };
  };
  const push = firstOf(names, [await git.ask(["config", "--get", "remote.pushDefault"]), "origin"]) ?? base;
  const described = await describe(base);
  return { base: described, push: push === base ? described : await describe(push) };
}

/** Fetches into Railyard's own ref, so that the user's remote-tracking branches and FETCH_HEAD stay as they are. */
export async function fetchBranch(git: Git, remote: string, branch: string, signal?: AbortSignal) {
  const ref = `refs/railyard/fetched/${encodeURIComponent(remote)}/${encodeURIComponent(branch)}`;
  const fetched = await git.attempt(["fetch", ...FETCH_QUIETLY, "--", remote, `+refs/heads/${branch}:${ref}`], {
    timeoutMs: NETWORK_TIMEOUT_MS,
    signal,
  });
  if (fetched.ok) return { commit: await commitAt(git, ref) };
  if (fetched.stderr.includes("couldn't find remote ref")) return {};
  return { failure: fetched.timedOut ? "it did not answer within a minute" : firstLine(explain(fetched.stderr)) };
}

/** Not through `Git`, which switches hooks off: the user's pre-push hook must run, and LFS uploads from it. */
export async function push(processes: Processes, env: Variables, cwd: string, request: Parameters<History["push"]>[0]) {
  const { remote, branch, commit, signal } = request;
  const { exitCode, timedOut, stdout, stderr } = await processes.capture({
    command: "git",
    args: ["push", "--no-follow-tags", "--recurse-submodules=no", "--", remote, `${commit}:refs/heads/${branch}`],
    cwd,
    env: { ...env, GIT_TERMINAL_PROMPT: "0" },
    timeoutMs: PUSH_TIMEOUT_MS,
    signal,
  });
  if (exitCode === 0) return;
  const said = timedOut
    ? "it did not finish within 30 minutes"
    : plainText(`${stdout}${stderr}`).replace(/^hint:.*\n?/gm, "");
  throw refuse("push_rejected", `${branch} could not be pushed to ${remote}: ${clipStart(explain(said), 2000)}`);
}
