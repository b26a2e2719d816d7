import { isRefusal, refuse } from "../errors.ts";
import { denialsUnder } from "../sandbox/denials.ts";
import { confineCommand } from "../sandbox/enclosure.ts";
import { programVariables } from "../settings/environment.ts";
import { placeVariables } from "./place.ts";
import type { Workplace } from "./workplace.ts";
import type { PushOrder } from "./workspace.ts";

/** Runs the pre-push hook in the run's worktree, apart from the push and its keys. False if there is no worktree. */
export async function runPrePush(place: Workplace, { repositoryId, ...push }: PushOrder, signal: AbortSignal) {
  const { run, frozen, env, enclosure, slot, workspace: whole } = place;
  const own = whole.members[run.shares.findIndex((share) => share.repositoryId === repositoryId)] ?? whole;
  if (!(await own.exists())) return false;
  const workspace = (await whole.exists()) ? whole : own;
  const confinement = await confineCommand({ enclosure, workspace }, "check");
  const variables = placeVariables(workspace, slot, programVariables(env, frozen.settings.variables));
  await own.prePush({ ...push, env: variables, confinement, signal }).catch((error: unknown) => {
    if (!isRefusal(error)) throw error;
    const denials = denialsUnder(confinement, env);
    denials.push(error.message);
    throw refuse(error.code, [error.message, ...denials.list()].join("\n"));
  });
  return true;
}
