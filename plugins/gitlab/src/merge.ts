import { setTimeout as delay } from "node:timers/promises";
import { type ForgeApi, onStatus, type PullRequests, type ServiceFailure } from "railyard/plugin";
import { z } from "zod";
import { mergeRequestSchema, projectSchema } from "./shapes.ts";

type Request = Parameters<PullRequests["merge"]>[1];

/** GitLab works out in the background whether it can merge, when it is asked. */
const UNDECIDED = ["unchecked", "checking", "preparing", "approvals_syncing"];
const PAUSES_MS = [100, 500, 1000, 2000, 4000, 8000];

/** By `detailed_merge_status`: what time or a reviewer can end. */
const AWAITED: Record<string, string> = {
  ci_must_pass: "its pipeline has not passed",
  ci_still_running: "its pipeline is still running",
  not_approved: "it lacks approvals",
  discussions_not_resolved: "it has unresolved threads",
  requested_changes: "a reviewer has requested changes",
  status_checks_must_pass: "its status checks have not passed",
  merge_request_blocked: "another merge request blocks it",
};
const BEHIND: Record<string, string> = { conflict: "it conflicts with its base", need_rebase: "it is behind its base" };

function refusal(status: string, whenReady: boolean) {
  const remedy =
    status in BEHIND
      ? "Bring it up to date with `railyard update`."
      : status in AWAITED && !whenReady
        ? "Merge it with --auto to have GitLab do so once the rules are met."
        : "See its page, and try again.";
  return new Error(
    `GitLab did not merge it: ${AWAITED[status] ?? BEHIND[status] ?? `its status is ${status}`}. ${remedy}`,
  );
}

/** A request can choose only whether to squash. The rest is a setting of the project. */
function refuseMethod({ merge_method, squash_option }: z.infer<typeof projectSchema>, method: Request["method"]) {
  const unsquashed = squash_option === "always" ? [] : [merge_method === "ff" ? "rebase" : "merge"];
  const allowed = [...unsquashed, ...(squash_option === "never" ? [] : ["squash"])];
  if (method && !allowed.includes(method))
    throw new Error(`The project's settings on GitLab rule out the method ${method}. Use ${allowed.join(" or ")}.`);
}

async function onceDecided(api: ForgeApi, route: string) {
  let request = await api.get(route, mergeRequestSchema);
  for (const pause of PAUSES_MS) {
    if (!UNDECIDED.includes(request.detailed_merge_status)) break;
    await delay(pause, undefined, { signal: api.signal });
    request = await api.get(route, mergeRequestSchema);
  }
  return request;
}

export async function merge(api: ForgeApi, project: string, route: string, { commit, method, whenReady }: Request) {
  const rules = await api.get(project, projectSchema);
  if (rules.merge_trains_enabled)
    throw new Error("The project has merge trains, which merging from here would skip. Add it to the train on GitLab.");
  refuseMethod(rules, method);
  const { detailed_merge_status: status, sha, squash } = await onceDecided(api, route);
  const moved = new Error(`The merge request is not at ${commit.slice(0, 7)}. Look at what was pushed, and try again.`);
  if (sha !== commit) throw moved;
  const waits = status !== "mergeable";
  if (waits && !whenReady) throw refusal(status, whenReady);

  // Merging can switch squashing on, and not off.
  if (method && squash !== (method === "squash")) await api.send("PUT", route, { squash: !squash }, mergeRequestSchema);
  // `auto_merge` is its name since 17.11.
  const fields = { sha: commit, ...(waits && { auto_merge: true, merge_when_pipeline_succeeds: true }) };
  await api.send("PUT", `${route}/merge`, fields, mergeRequestSchema).catch((error: ServiceFailure) => {
    // The token has just been accepted, so this 401 is about rights.
    if (error.status === 401)
      throw new Error("GitLab does not let the token's owner merge into this branch. Ask a maintainer to merge it.");
    if (error.status === 409) throw moved;
    throw [405, 406, 422].includes(error.status ?? 0) ? refusal(waits ? status : "not mergeable", whenReady) : error;
  });
}

/** GitLab reports a failure to cancel with a status of success, so it is asked again. */
export async function cancelAutoMerge(api: ForgeApi, route: string) {
  const isSet = async () => {
    const { state, merge_when_pipeline_succeeds } = await api.get(route, mergeRequestSchema);
    return state === "opened" && merge_when_pipeline_succeeds;
  };
  if (!(await isSet())) return;
  await api
    .send("POST", `${route}/cancel_merge_when_pipeline_succeeds`, undefined, z.unknown())
    .catch(onStatus([401, 405, 406], null));
  if (await isSet())
    throw new Error("GitLab did not call off the automatic merge. Cancel it on the merge request's page.");
}
