import { setTimeout as delay } from "node:timers/promises";
import { type ForgeApi, jsonLine, onStatus, type PullRequests, type ServiceFailure } from "railyard/plugin";
import { z } from "zod";
import { pullSchema } from "./shapes.ts";

/** After a push to either branch, Gitea looks for conflicts. Until it has, it says what it says of a conflict. */
const UNDECIDED = /try again later/i;
/** The push and the search each wait in a queue that is read every 2 s. Looking at the pull request can queue it again. */
const PAUSES_MS = [500, 1000, 2000, 2500, 4000, 4000, 8000, 8000];

const saidBy = ({ body = "" }: ServiceFailure) => z.string().catch("").parse(jsonLine(body)?.message);

export async function cancelAutoMerge(api: ForgeApi, repo: string, number: number) {
  await api.send("DELETE", `${repo}/pulls/${number}/merge`, undefined, z.unknown()).catch(onStatus([404], null));
}

async function usualMethod(api: ForgeApi, repo: string) {
  const rules = await api.get(repo, z.looseObject({ default_merge_style: z.string() }));
  const allowed = Object.entries({
    merge: rules.allow_merge_commits,
    squash: rules.allow_squash_merge,
    rebase: rules.allow_rebase,
    "rebase-merge": rules.allow_rebase_explicit,
    "fast-forward-only": rules.allow_fast_forward_only_merge,
  }).flatMap(([method, isAllowed]) => (isAllowed ? [method] : []));
  return allowed.find((method) => method === rules.default_merge_style) ?? allowed[0] ?? "merge";
}

export async function merge(
  api: ForgeApi,
  repo: string,
  number: number,
  { commit, method, whenReady }: Parameters<PullRequests["merge"]>[1],
) {
  const route = `${repo}/pulls/${number}`;
  const fields = { Do: method ?? (await usualMethod(api, repo)), head_commit_id: commit };

  /** Gives the reason if it is refused. */
  async function attempt(more = {}, pauses = PAUSES_MS): Promise<string | null> {
    // A merge that is scheduled takes no notice of `head_commit_id`.
    if ((await api.get(route, pullSchema)).head.sha !== commit)
      throw new Error(
        `The pull request is no longer at ${commit.slice(0, 7)}. Look at what was pushed, and try again.`,
      );
    try {
      await api.send("POST", `${route}/merge`, { ...fields, ...more }, z.unknown());
      return null;
    } catch (error) {
      const failure = error as ServiceFailure;
      if (failure.status !== 405 && failure.status !== 409) throw error;
      const said = saidBy(failure) || "it conflicts with its base";
      const [pause, ...later] = pauses;
      if (!UNDECIDED.test(said)) return said;
      if (pause === undefined) return "it conflicts with its base, or is still being checked for that";
      await delay(pause, undefined, { signal: api.signal });
      return attempt(more, later);
    }
  }

  let refusal = await attempt();
  const awaitsRules = /status check|approval|review|requested changes/i.test(refusal ?? "");
  if (awaitsRules && whenReady) {
    await cancelAutoMerge(api, repo, number);
    refusal = await attempt({ merge_when_checks_succeed: true });
  }
  if (refusal === null) return;
  const remedy =
    awaitsRules && !whenReady
      ? `Merge it with --auto to have ${api.name} do so once the rules are met.`
      : refusal.includes("conflicts")
        ? "Try again, or bring it up to date with `railyard update`."
        : "See its page, and try again.";
  throw new Error(`${api.name} did not merge it: ${refusal.replace(/\.$/, "")}. ${remedy}`);
}
