import { clipStart, firstLine, type History, plainText, type Processes, refuse, type Variables } from "@railyard/core";
import { explain, type Git, gitAt, linesOf } from "./git.ts";

export const NETWORK_TIMEOUT_MS = 60_000;
/** A pre-push hook may run a test suite, and LFS may upload. */
export const PUSH_TIMEOUT_MS = 30 * 60_000;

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

type PushRequest = Parameters<History["push"]>[0];

/** What git tells a pre-push hook. */
export const prePushInput = ({
  branch,
  commit,
  replaces,
}: {
  branch: string;
  commit: string;
  replaces?: string | null;
}) => `${commit} ${commit} refs/heads/${branch} ${replaces ?? "0".repeat(commit.length)}\n`;

export function refusePush(
  { remote, branch }: Pick<PushRequest, "remote" | "branch">,
  { timedOut, stdout, stderr }: Awaited<ReturnType<Processes["capture"]>>,
) {
  const said = timedOut
    ? "it did not finish within 30 minutes"
    : plainText(`${stdout}${stderr}`).replace(/^hint:.*\n?/gm, "");
  return refuse("push_rejected", `${branch} could not be pushed to ${remote}: ${clipStart(explain(said), 2000)}`);
}

/** Not through `Git`, which switches hooks off: the user's pre-push hook must run, and LFS uploads from it. */
export async function push(processes: Processes, env: Variables, cwd: string, request: PushRequest) {
  const { remote, branch, commit, replaces, hookHasRun, signal } = request;
  async function run(args: string[], stdin?: string) {
    const result = await processes.capture({
      command: "git",
      args,
      cwd,
      env: { ...env, GIT_TERMINAL_PROMPT: "0" },
      stdin,
      timeoutMs: PUSH_TIMEOUT_MS,
      signal,
    });
    if (result.exitCode !== 0) throw refusePush(request, result);
  }
  if (hookHasRun && (await hasLfsFiles(gitAt(processes, env, ["-C", cwd]), commit)))
    await run(["lfs", "pre-push", remote, remote], prePushInput(request));
  const flags = ["--no-follow-tags", "--recurse-submodules=no", ...(hookHasRun ? ["--no-verify"] : [])];
  if (replaces) flags.push(`--force-with-lease=refs/heads/${branch}:${replaces}`);
  await run(["push", ...flags, "--", remote, `${commit}:refs/heads/${branch}`]);
}

const hasLfsFiles = async (git: Git, commit: string) =>
  (await git.ask(["config", "--get", "filter.lfs.clean"])) !== undefined &&
  (await git.ask(["grep", "--quiet", "filter=lfs", commit, "--", "*.gitattributes"])) !== undefined;
