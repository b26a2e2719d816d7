import { askAbout, ifAway } from "../workers/reach.ts";
import { travellingVariables } from "../workers/travel.ts";
import { runPrePush } from "../workspaces/pre-push.ts";
import { workplaceOf } from "../workspaces/workplace.ts";
import type { DeliveryContext } from "./context.ts";

/**
 * The pre-push hook runs in the worktree, and so runs what an agent wrote. For a run that had a sandbox or a worker it is run
 * there, apart from the push and its keys. False if it is left to git.
 */
export async function prePushApart(
  { ports, env, current }: DeliveryContext,
  runId: string,
  { signal, ...push }: { remote: string; branch: string; commit: string; signal: AbortSignal },
) {
  const { read } = ports.store;
  const run = read.runs.get(runId);
  if (!run?.worktree) return false;
  const frozen = read.runs.frozen(runId);
  const { remote, repositoryId } = current();
  const order = { ...push, repositoryId, replaces: remote.branch === push.branch ? remote.commit : null };
  if (frozen.onWorkers) {
    const request = { order, env: travellingVariables(env, frozen.settings) };
    return askAbout(ports, run)("prePush", request, signal).catch(ifAway(() => false));
  }
  const place = workplaceOf(ports, { run, frozen, env });
  return place.enclosure !== null && runPrePush(place, order, signal);
}
