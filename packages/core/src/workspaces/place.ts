import type { Variables } from "../settings/environment.ts";
import type { Workspace } from "./workspace.ts";

const FIRST_PORT = 20_000;
const PORTS_PER_SLOT = 10;
/** The ranges end below 32768, where Linux starts to hand out ports of its own. */
const PORT_RANGES = 1200;

export const TRIAL_SLOT = 0;

/** For a run's fresh checkouts, whose set-up and tear-down must not reach the run's own services. */
export const scratchSlot = (slot: number) => slot + PORT_RANGES / 2;

/** The lowest slot that no unfinished run has. */
export function freeSlot(taken: Iterable<number>) {
  const used = new Set(taken);
  let slot = TRIAL_SLOT + 1;
  while (used.has(slot)) slot++;
  return slot;
}

/** A run's own slot, unless another has taken it since the run ended. */
export function slotFor(run: { id: string; slot: number }, unfinished: readonly { id: string; slot: number }[]) {
  const taken = unfinished.filter(({ id }) => id !== run.id).map(({ slot }) => slot);
  return taken.includes(run.slot) ? freeSlot(taken) : run.slot;
}

/** Adds what keeps one worktree's programs apart from another's. */
export function placeVariables(workspace: Workspace, slot: number, env: Variables): Variables {
  const firstPort = FIRST_PORT + (slot % PORT_RANGES) * PORTS_PER_SLOT;
  return {
    ...env,
    PATH: `${workspace.guardFolder}:${env.PATH ?? "/usr/bin:/bin"}`,
    TMPDIR: workspace.tempFolder,
    RAILYARD_SLOT: String(slot),
    RAILYARD_PORT_FIRST: String(firstPort),
    RAILYARD_PORT_LAST: String(firstPort + PORTS_PER_SLOT - 1),
  };
}
