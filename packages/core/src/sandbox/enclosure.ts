import type { Providers, ProviderState } from "../providers/provider.ts";
import type { Frozen } from "../runs/frozen.ts";
import type { Run } from "../runs/run.ts";
import type { Variables } from "../settings/environment.ts";
import { projectSettings } from "../settings/resolve.ts";
import type { Settings } from "../settings/settings.ts";
import type { Reader } from "../storage/store.ts";
import type { Workspace } from "../workspaces/workspace.ts";
import type { Confinement, SandboxTool } from "./sandbox.ts";

/** A sandbox with a project's rules, for any worktree. Plain data. */
export interface Enclosure extends Pick<Confinement, "tool" | "hidden" | "readable" | "writable" | "sockets"> {
  network: Settings["sandboxNetwork"];
  /** By provider. Each is hidden from all but that provider's agents. */
  states: Record<string, ProviderState>;
}

interface Launch {
  projectId: string;
  tool: SandboxTool | null;
  settings: Pick<Settings, "providers">;
  env: Variables;
}

export type SandboxRules = Omit<Enclosure, "tool" | "states">;

/** They are those of this moment and not the launch's, so that a denial can be lifted and the run resumed. */
export function sandboxRules(reader: Reader, projectId: string): SandboxRules {
  const settings = projectSettings(reader, projectId);
  return {
    network: settings.sandboxNetwork,
    hidden: settings.sandboxHidden,
    readable: settings.sandboxReadable,
    writable: settings.sandboxWritable,
    sockets: settings.sandboxSockets,
  };
}

/** The rules, with this machine's tool and its providers' logins. */
export function enclosureUnder(rules: SandboxRules, providers: Providers, launch: Omit<Launch, "projectId">) {
  const { tool, env } = launch;
  if (tool === null) return null;
  const states = providers.list().flatMap((provider) => {
    const options = provider.options.safeParse(launch.settings.providers[provider.id] ?? {});
    return provider.state && options.success ? [[provider.id, provider.state(env, options.data)] as const] : [];
  });
  return { ...rules, tool, states: Object.fromEntries(states) } satisfies Enclosure;
}

export const enclosureFor = (reader: Reader, providers: Providers, launch: Launch): Enclosure | null =>
  launch.tool && enclosureUnder(sandboxRules(reader, launch.projectId), providers, launch);

export const enclosureOf = (
  reader: Reader,
  providers: Providers,
  { run, frozen, env }: { run: Pick<Run, "projectId">; frozen: Frozen; env: Variables },
) => enclosureFor(reader, providers, { ...run, tool: frozen.sandbox.tool, settings: frozen.settings, env });

function strictest({ states, network, ...rules }: Enclosure): Confinement {
  const logins = Object.values(states).flatMap(({ paths }) => paths);
  return { ...rules, network: network === "open", hidden: [...rules.hidden, ...logins], sealed: [], standIns: [] };
}

interface Place {
  enclosure: Enclosure | null;
  workspace: Workspace;
}

/** For the filters that a checkout runs. */
export const checkoutRules = ({ enclosure }: Place) => (enclosure ? strictest(enclosure) : undefined);

/** For a check, hooks, set-up or tear-down. Undefined without a sandbox. */
export async function confineCommand({ enclosure, workspace }: Place, purpose: "setup" | "check") {
  if (!enclosure) return undefined;
  const confinement = await workspace.enclose(strictest(enclosure), "write");
  return purpose === "setup" ? { ...confinement, network: enclosure.network !== "agents" } : confinement;
}

export const confinedWorktree = async (place: Place) => ({
  path: place.workspace.path,
  confinement: await confineCommand(place, "check"),
});

interface AgentNeeds {
  providerId: string;
  access: "read" | "write";
  /** The run's records, among them the output of its checks. */
  records: string;
  /** Where the provider keeps the run's sessions. */
  sessions: string;
}

/** An agent always has the network, because its model is there. */
export async function confineAgent({ enclosure, workspace }: Place, needs: AgentNeeds) {
  if (!enclosure) return undefined;
  const confinement = await workspace.enclose(strictest(enclosure), needs.access);
  const { paths = [], settings = [] } = enclosure.states[needs.providerId] ?? {};
  return {
    ...confinement,
    network: true,
    readable: [...confinement.readable, needs.records],
    writable: [...confinement.writable, ...paths, needs.sessions],
    sealed: [...confinement.sealed, ...settings],
  };
}
