import type { Delivery } from "../delivery/delivery.ts";
import { saveDelivery } from "../delivery/record.ts";
import { isRefusal, refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import type { Ports } from "../ports.ts";
import { freeRail, railLimitOf } from "../rails/yard.ts";
import { recoverVariables } from "../settings/environment.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import type { Autopilot } from "./autopilot.ts";

export function findAutopilot(reader: Reader, { projectId, autopilotId }: { projectId: string; autopilotId: string }) {
  const autopilot = reader.autopilots.get(autopilotId);
  return autopilot?.projectId === projectId
    ? autopilot
    : refuse("autopilot_not_found", `There is no autopilot ${autopilotId}. \`railyard autopilot list\` shows them.`);
}

export function saveAutopilot(tx: Transaction, autopilot: Autopilot, now: string) {
  const { id: autopilotId, projectId, state } = autopilot;
  tx.autopilots.put(autopilot);
  tx.events.append(event("autopilot.updated", now, { projectId }, { autopilotId, state }));
  return autopilot;
}

/** The forge would merge on top of whatever has landed meanwhile, unverified. */
export function withholdAutoMerge(tx: Transaction, deliveries: readonly Delivery[], now: string) {
  for (const delivery of deliveries)
    saveDelivery(tx, { ...delivery, flags: { ...delivery.flags, autoMerge: false } }, now);
}

const railsLeft = (reader: Reader, projectId: string) =>
  railLimitOf(reader, projectId) - new Set(reader.deliveries.undecided(projectId).map((one) => one.railIndex)).size;

export const isOverLimit = (reader: Reader, projectId: string) => railsLeft(reader, projectId) < 0;

/** How many more deliveries may be undecided. */
export const roomIn = (reader: Reader, projectId: string) =>
  isRefusal(freeRail(reader, projectId, [])) ? 0 : railsLeft(reader, projectId);

/** Its launches' variables. After a restart, `missing` names the secrets that the server does not have as they were. */
export function variablesOf({ vault, host }: Pick<Ports, "vault" | "host">, autopilot: Autopilot) {
  const held = vault.get(autopilot.id);
  return held ? { env: held, missing: [] } : recoverVariables(autopilot, autopilot.id, host.env);
}
