import { isRefusal, refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import type { Caller } from "../operations/operation.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { type Level, tiersAt } from "./level.ts";
import type { Entry, EntryOf, Mission } from "./mission.ts";

export function findMission(reader: Reader, { projectId, missionId }: { projectId: string; missionId: string }) {
  const mission = reader.missions.get(missionId);
  return mission?.projectId === projectId
    ? mission
    : refuse("mission_not_found", `There is no mission ${missionId} in this project. \`railyard mission\` lists them.`);
}

export const isOfKind =
  <Kind extends Entry["kind"]>(...kinds: Kind[]) =>
  (entry: Entry): entry is EntryOf<Kind> =>
    kinds.some((kind) => kind === entry.kind);

/** Without a mission's id, in any of the project's. */
export function findEntry<Kind extends Entry["kind"]>(
  reader: Reader,
  { projectId, missionId, entryId }: { projectId: string; missionId?: string; entryId: string },
  ...kinds: Kind[]
) {
  const entry = reader.missionEntries.get(entryId);
  const isHere =
    entry &&
    entry.missionId === (missionId ?? entry.missionId) &&
    !isRefusal(findMission(reader, { ...entry, projectId }));
  return isHere && isOfKind(...kinds)(entry)
    ? entry
    : refuse("mission_not_found", `There is no ${kinds.join(" or ")} ${entryId} here. Look at the mission again.`);
}

/** Those of a mission in this state, oldest first. */
export const entriesIn = <Kind extends Entry["kind"]>(
  reader: Reader,
  missionId: string,
  kind: Kind,
  state: EntryOf<Kind>["state"],
) =>
  reader.missionEntries
    .inState(state)
    .filter((entry) => entry.missionId === missionId)
    .filter(isOfKind(kind));

export function saveMission(tx: Transaction, mission: Mission, now: string) {
  const saved = { ...mission, updatedAt: now };
  tx.missions.put(saved);
  tx.events.append(event("mission.updated", now, mission, { missionId: mission.id }));
  return saved;
}

/** Adds an entry, or changes one. */
export function post<One extends Entry>(tx: Transaction, entry: One, now: string) {
  const mission = tx.missions.get(entry.missionId);
  if (!mission) return entry;
  tx.missionEntries.put(entry);
  saveMission(tx, mission, now);
  return entry;
}

/** Nobody gets more done through an assistant than they may do themselves. */
export function refuseAbove(level: Level, { tiers }: Caller) {
  const tier = tiersAt(level).find((one) => !tiers.includes(one));
  return (
    tier &&
    refuse("tier_required", `A mission at the level "${level}" needs the ${tier} tier. Use a token that has it.`, {
      tier,
    })
  );
}
