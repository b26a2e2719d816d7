import { type Base, type BaseRequest, count, refuse, type Warning } from "@railyard/core";
import type { Git } from "./git.ts";
import { baseRemoteOf, commitAt, fetchBranch, NETWORK_TIMEOUT_MS } from "./remotes.ts";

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

export async function resolveBase(git: Git, request: BaseRequest): Promise<Base> {
  const { names, base: usual } = await baseRemoteOf(git, request.remote);
  const named = names.find((name) => request.branch?.startsWith(`${name}/`));
  const remote = named ?? usual;
  // "origin/main" means the remote's main.
  const ofRemote = named === undefined ? undefined : request.branch?.slice(named.length + 1);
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
