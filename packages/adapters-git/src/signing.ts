import { type History, refuse, type Variables, type Warning } from "@railyard/core";
import { explain, type Git, railyardIdentity, readConfig } from "./git.ts";

export type Config = ReadonlyMap<string, string>;

export const signsCommits = (config: Config) => /^(true|yes|on|1)$/i.test(config.get("commit.gpgsign") ?? "");

export function identityOf(env: Variables, config: Config): { env: Variables; warnings: Warning[] } {
  if (config.get("user.email") ?? config.get("committer.email") ?? env.GIT_COMMITTER_EMAIL ?? env.EMAIL)
    return { env: {}, warnings: [] };
  const message =
    "git has no user.email here, so the commit is by Railyard. Set user.name and user.email to make it yours.";
  return { env: railyardIdentity, warnings: [{ code: "no_git_identity", message }] };
}

interface TreeCommit {
  tree: string;
  parents: string[];
  message: string;
  env: Variables;
  signing?: { timeoutMs: number; signal?: AbortSignal };
}

/** Signing is a step of its own, so that its failure is told from a hook's, and has its own short time limit. */
export async function commitTree(git: Git, { tree, parents, message, env, signing }: TreeCommit) {
  const args = [
    "commit-tree",
    signing ? "--gpg-sign" : "--no-gpg-sign",
    ...parents.flatMap((parent) => ["-p", parent]),
    tree,
  ];
  if (!signing) return { commit: await git.run(args, { env, stdin: message }) };
  const signed = await git.attempt(args, { env, stdin: message, ...signing });
  if (signed.ok) return { commit: signed.text };
  return {
    failure: signed.timedOut
      ? `Signing the commit did not finish within ${signing.timeoutMs / 1000} seconds. The signer may be waiting for a passphrase.`
      : `The commit could not be signed: ${explain(signed.stderr)}`,
  };
}

/** By the user, and signed if they sign. Without a time limit for signing, the commit is Railyard's own. */
export async function makeCommit(git: Git, env: Variables, request: Parameters<History["commit"]>[0]) {
  const { signingTimeoutMs: timeoutMs, ...content } = request;
  if (timeoutMs === undefined) return (await commitTree(git, { ...content, env: railyardIdentity })).commit ?? "";
  const config = await readConfig(git);
  const signing = signsCommits(config) ? { timeoutMs } : undefined;
  const { commit, failure } = await commitTree(git, { ...content, env: identityOf(env, config).env, signing });
  if (commit === undefined)
    throw refuse("signing_failed", `${failure} Unlock or repair your signing key, and try again.`);
  return commit;
}
