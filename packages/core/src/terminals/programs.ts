import { isRefusal, messageOf, refuse } from "../errors.ts";
import { agentVariableNames, chooseProvider } from "../launch/provider-choice.ts";
import type { Ports } from "../ports.ts";
import type { Call } from "../pricing/call.ts";
import type { Agent } from "../providers/cast.ts";
import type { Scene } from "../recovery/scene.ts";
import { launchedAs } from "../runs/family.ts";
import { confineAgent, enclosureOf } from "../sandbox/enclosure.ts";
import {
  gitVariables,
  pickVariables,
  programVariables,
  recoverVariables,
  type Variables,
} from "../settings/environment.ts";
import { stepKinds } from "../steps/registry.ts";
import { listSome } from "../text/clip.ts";
import { placeVariables } from "../workspaces/place.ts";
import { workspaceOf } from "../runs/executor.ts";

/** The user's own, with no provider's variables. `railyard` in it finds this server. */
export function shellFor({ host }: Pick<Ports, "host">, given: Variables) {
  const command = given.SHELL || "/bin/sh";
  const env = { ...gitVariables(given), RAILYARD_HOME: host.home };
  return { name: command.slice(command.lastIndexOf("/") + 1), command, args: [], env };
}

/** The latest session of a writer. A reader's may be unable to write. */
function latestWriter({ store }: Ports, { run, frozen, attempts }: Scene): Call | undefined {
  const writes = (stepId: string) =>
    frozen.loop.steps.some(({ id, kind }) => id === stepId && stepKinds.get(kind)?.finishable);
  return store.read.calls
    .of(run.id)
    .findLast(({ attemptId }) => attempts.some(({ id, stepId }) => id === attemptId && writes(stepId)));
}

/** Whose session a take-over opens. Undefined if that provider has no program for a person. */
export function hostOf(ports: Ports, scene: Scene) {
  const { run, frozen, env } = scene;
  const call = latestWriter(ports, scene);
  const agent: Pick<Agent, "provider" | "model" | "billing"> = call ?? frozen.cast.lead;
  const choice = chooseProvider(ports.providers, frozen.settings, agent.provider);
  if (isRefusal(choice) || !choice.provider.interactive) return undefined;
  const names = agentVariableNames(choice, frozen.settings);
  const { missing } = recoverVariables(frozen, launchedAs(run.id, frozen), env);
  const absent = Object.keys(pickVariables(frozen.secrets, names)).filter(
    (name) => missing.includes(name) && !env[name],
  );
  return absent.length > 0
    ? refuse(
        "provider_unavailable",
        `${run.id} was launched with ${listSome(absent)}, which the server no longer has, so another account could pay. ` +
          `Run \`railyard take-over ${run.id}\` in a shell that has it, or add --shell.`,
      )
    : { choice, names, agent, sessionId: call?.sessionId ?? null };
}

export type SessionHost = Exclude<ReturnType<typeof hostOf>, Error | undefined>;

/** The provider's program, with the variables and the sandbox that its calls have. */
export async function sessionFor(ports: Ports, scene: Scene, { choice, names, agent, sessionId }: SessionHost) {
  const { run } = scene;
  const workspace = workspaceOf(ports, scene);
  const { provider, options } = choice;
  const { transcripts } = ports;
  const runFolder = transcripts.folder(run.id, `provider-${provider.id}`);
  const enclosure = enclosureOf(ports.store.read, ports.providers, scene);
  const needs = { providerId: provider.id, records: transcripts.folder(run.id, "."), sessions: runFolder };
  const confinement = await confineAgent({ enclosure, workspace }, { ...needs, access: "write" });
  try {
    const program = provider.interactive?.({
      options,
      cwd: workspace.path,
      folder: transcripts.folder(run.id, `${run.fence}-takeover`),
      runFolder,
      env: placeVariables(workspace, run.slot, programVariables(scene.env, names)),
      sandboxed: enclosure !== null,
      model: agent.model,
      sessionId,
    });
    return program && { ...program, name: provider.name, confinement };
  } catch (error) {
    throw refuse(
      "provider_unavailable",
      `${provider.name} cannot be opened: ${messageOf(error)} \`railyard take-over ${run.id} --shell\` gives a shell.`,
    );
  }
}
