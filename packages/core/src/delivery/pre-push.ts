import { isRefusal, refuse } from "../errors.ts";
import { workspaceOf } from "../runs/executor.ts";
import { denialsUnder } from "../sandbox/denials.ts";
import { confineCommand, enclosureOf } from "../sandbox/enclosure.ts";
import { programVariables } from "../settings/environment.ts";
import { placeVariables, slotFor } from "../workspaces/place.ts";
import type { DeliveryContext } from "./context.ts";

/**
 * The pre-push hook runs in the worktree, and so runs what an agent wrote. For a run that had a sandbox it is run there,
 * apart from the push and its keys. False if it is left to git.
 */
export async function prePushInSandbox(
  { ports, env, current }: DeliveryContext,
  runId: string,
  { signal, ...push }: { remote: string; branch: string; commit: string; signal: AbortSignal },
) {
  const { read } = ports.store;
  const run = read.runs.get(runId);
  if (!run?.worktree) return false;
  const frozen = read.runs.frozen(runId);
  const whole = workspaceOf(ports, { run, frozen, env });
  const own =
    whole.members[run.shares.findIndex(({ repositoryId }) => repositoryId === current().repositoryId)] ?? whole;
  const enclosure = enclosureOf(read, ports.providers, { run, frozen, env });
  if (!enclosure || !(await own.exists())) return false;
  const workspace = (await whole.exists()) ? whole : own;
  const { remote } = current();
  const confinement = await confineCommand({ enclosure, workspace }, "check");
  const running = own.prePush({
    ...push,
    replaces: remote.branch === push.branch ? remote.commit : null,
    env: placeVariables(
      workspace,
      slotFor(run, read.runs.unfinished()),
      programVariables(env, frozen.settings.variables),
    ),
    confinement,
    signal,
  });
  await running.catch((error: unknown) => {
    if (!isRefusal(error)) throw error;
    const denials = denialsUnder(confinement, env);
    denials.push(error.message);
    throw refuse(error.code, [error.message, ...denials.list()].join("\n"));
  });
  return true;
}
