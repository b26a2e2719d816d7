import type { Frozen } from "../../runs/frozen.ts";
import type { Run } from "../../runs/run.ts";
import { findSandbox } from "../../sandbox/choice.ts";
import { enclosureUnder, type SandboxRules } from "../../sandbox/enclosure.ts";
import { pickVariables, type Variables } from "../../settings/environment.ts";
import type { WorkspaceRef } from "../../workspaces/workspace.ts";
import type { WorkerPorts } from "./ports.ts";

/** Puts this machine's clones, variables and sandbox in the place of the coordinator's. */
export async function localise(
  ports: WorkerPorts,
  { run, frozen, env: sent, rules }: { run: Run; frozen: Frozen; env: Variables; rules: SandboxRules },
) {
  const { host, freight, providers } = ports;
  const { settings } = frozen;
  const env = { ...pickVariables(host.env, run.variables), ...sent };
  // Whoever runs the worker has the last word on whether it must have one.
  const mode =
    frozen.sandbox.mode === "auto" || host.env.RAILYARD_SANDBOX === "required" ? undefined : frozen.sandbox.mode;
  const sandbox = await findSandbox(ports, { mode, env, settings });
  return {
    env,
    enclosure: enclosureUnder(rules, providers, { tool: sandbox.tool, settings, env }),
    frozen: {
      ...frozen,
      sandbox,
      repository: freight.cloneOf(frozen.repository),
      members: frozen.members.map((member) => ({ ...member, repository: freight.cloneOf(member.repository) })),
    } satisfies Frozen,
  };
}

export const localRef = ({ freight }: WorkerPorts, ref: WorkspaceRef): WorkspaceRef => ({
  ...ref,
  repository: freight.cloneOf(ref.repository),
  members: ref.members?.map((member) => ({ ...member, repository: freight.cloneOf(member.repository) })),
});
