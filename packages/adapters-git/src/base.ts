import { type Base, type BaseRequest, count, firstLine, refuse, type Warning } from "@railyard/core";
import { explain, type Git, linesOf } from "./git.ts";

const NETWORK_TIMEOUT_MS = 60_000;

const commitAt = (git: Git, ref: string) => git.ask(["rev-parse", "--verify", "--quiet", `${ref}^{commit}`]);

/** `origin`, else the only remote. */
async function remoteOf(git: Git) {
  const remotes = linesOf(await git.run(["remote"]));
  return remotes.includes("origin") ? "origin" : remotes.length === 1 ? remotes[0] : undefined;
}

async function defaultBranch(git: Git, remote: string | undefined) {
  if (remote !== undefined) {
    const known = await git.ask(["symbolic-ref", "--quiet", `refs/remotes/${remote}/HEAD`]);
    if (known && (await commitAt(git, known))) return known.slice(`refs/remotes/${remote}/`.length);
    const told = await git.ask(["ls-remote", "--symref", "--", remote, "HEAD"], { timeoutMs: NETWORK_TIMEOUT_MS });
    const named = /^ref: refs\/heads\/(\S+)\tHEAD\n[0-9a-f]+\tHEAD/.exec(told ?? "")?.[1];
    if (named) return named;
  }
  const current = await git.ask(["symbolic-ref", "--quiet", "HEAD"]);
  if (current) return current.slice("refs/heads/".length);
  throw refuse("invalid_base_branch", "HEAD is detached and no remote names a default branch. Choose one with --base.");
}

/** Fetches into Railyard's own ref, so that the user's remote-tracking branches and FETCH_HEAD stay as they are. */
async function fetchBranch(git: Git, remote: string, branch: string) {
  const ref = `refs/railyard/bases/${encodeURIComponent(branch)}`;
  const flags = ["--quiet", "--no-tags", "--no-prune", "--no-recurse-submodules", "--no-write-fetch-head", "--refmap="];
  const fetched = await git.attempt(["fetch", ...flags, "--", remote, `+refs/heads/${branch}:${ref}`], {
    timeoutMs: NETWORK_TIMEOUT_MS,
  });
  if (fetched.ok) return { commit: await commitAt(git, ref) };
  if (fetched.stderr.includes("couldn't find remote ref")) return {};
  return { failure: fetched.timedOut ? "it did not answer within a minute" : firstLine(explain(fetched.stderr)) };
}

export async function resolveBase(git: Git, request: BaseRequest): Promise<Base> {
  const remote = await remoteOf(git);
  // "origin/main" means the remote's main.
  const ofRemote =
    remote !== undefined && request.branch?.startsWith(`${remote}/`)
      ? request.branch.slice(remote.length + 1)
      : undefined;
  const branch = ofRemote ?? request.branch ?? (await defaultBranch(git, remote));
  if (request.branch !== null && (await git.ask(["check-ref-format", `refs/heads/${branch}`])) === undefined)
    throw refuse("invalid_base_branch", `"${branch}" is not a valid branch name. Name a branch of this repository.`);

  const local = await commitAt(git, `refs/heads/${branch}`);
  const warnings: Warning[] = [];
  let commit = local;
  if (remote !== undefined && !(request.explicit && local && ofRemote === undefined)) {
    const fetched = await fetchBranch(git, remote, branch);
    commit = fetched.commit ?? local ?? (await commitAt(git, `refs/remotes/${remote}/${branch}`));
    if (fetched.failure !== undefined)
      warnings.push({
        code: "base_not_fetched",
        message: `${branch} could not be fetched from ${remote} (${fetched.failure}), so the work starts from the local copy.`,
      });
    const ahead = local && commit !== local ? Number(await git.run(["rev-list", "--count", `${commit}..${local}`])) : 0;
    if (ahead > 0)
      warnings.push({
        code: "base_ahead_locally",
        message: `The work starts from ${remote}'s ${branch}, without your ${count(ahead, "unpushed commit")}. To include them, pass --base ${branch}.`,
      });
  }
  if (commit === undefined)
    throw refuse("invalid_base_branch", `There is no branch "${branch}" to start from. Choose one with --base.`);
  return { branch, commit, warnings };
}
