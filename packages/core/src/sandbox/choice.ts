import { refuse } from "../errors.ts";
import type { Ports } from "../ports.ts";
import type { Variables } from "../settings/environment.ts";
import type { Settings } from "../settings/settings.ts";
import { type SandboxMode, sandboxModeSchema, type SandboxState } from "./sandbox.ts";

type ChoicePorts = Pick<Ports, "sandbox" | "host">;

interface Wish {
  /** The caller's. Without one, the server's own holds. */
  mode: SandboxMode | undefined;
  env: Variables;
  settings: Pick<Settings, "sandboxSeatbelt">;
}

export async function findSandbox({ sandbox, host }: ChoicePorts, wish: Wish): Promise<SandboxState> {
  const named = wish.mode ?? (host.env.RAILYARD_SANDBOX || "auto");
  const mode = sandboxModeSchema.safeParse(named).data;
  if (mode === undefined)
    throw refuse(
      "sandbox_unavailable",
      `The server's RAILYARD_SANDBOX is "${named}". Set it to auto, required or off.`,
    );
  if (mode === "off") return { mode, tool: null, reason: "RAILYARD_SANDBOX is off." };
  const found = await sandbox.probe({ env: wish.env, seatbelt: wish.settings.sandboxSeatbelt });
  return { mode, tool: null, reason: null, ...found };
}

export const isUnmet = ({ mode, tool }: SandboxState) => mode === "required" && tool === null;

/** The sandbox for something that is about to start. Rejects if one is required and none works. */
export async function chooseSandbox(ports: ChoicePorts, wish: Wish) {
  const state = await findSandbox(ports, wish);
  if (!isUnmet(state)) return state;
  throw refuse(
    "sandbox_unavailable",
    `A sandbox is required. ${state.reason} Or set RAILYARD_SANDBOX=auto to do without.`,
  );
}

export const describeSandbox = ({ tool, reason }: SandboxState) =>
  tool
    ? `Agents, checks, set-up and hooks run in ${tool.name}.`
    : `There is no sandbox, so agents and checks run with your user's rights. ${reason}`;

export function describeRules(settings: Settings) {
  const lists = (["sandboxWritable", "sandboxReadable", "sandboxHidden", "sandboxSockets"] as const)
    .filter((name) => settings[name].length > 0)
    .map((name) => `${name}: ${settings[name].join(", ")}`);
  return [`sandboxNetwork: ${settings.sandboxNetwork}`, ...lists].join("; ");
}
