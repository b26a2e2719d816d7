import { isTerminal } from "../delivery/delivery.ts";
import { totalCost } from "../pricing/cost.ts";
import type { Reader } from "../storage/store.ts";
import { propose } from "../writing/proposal.ts";
import { mergeSketches, sketchOf } from "./exploration.ts";
import type { Entry, Mission } from "./mission.ts";
import type { EntryView, MissionView } from "./view-schema.ts";

const callsOf = (reader: Reader, entry: Entry) =>
  entry.kind === "turn" ? entry.callIds.flatMap((id) => reader.calls.get(id) ?? []) : [];

export function viewEntry(reader: Reader, entry: Entry): EntryView {
  if (entry.kind === "launch") {
    const latest = entry.rootIds.flatMap((id) => reader.deliveries.lineage(id).at(-1) ?? []);
    const isUndecided = latest.some(({ decision }) => !isTerminal(decision));
    return { ...entry, deliveryIds: latest.map(({ id }) => id), isUndecided };
  }
  if (entry.kind !== "turn") return entry;
  const calls = callsOf(reader, entry);
  const { provider = null, model = null } = calls.at(-1) ?? {};
  return { ...entry, cost: totalCost(calls), provider, model };
}

function diffOf(reader: Reader, { projectId, exploration }: Mission) {
  const spec = exploration?.specId ? reader.specs.get(projectId, exploration.specId) : undefined;
  if (!spec || !exploration) return "";
  const { merged } = mergeSketches(exploration.saved, exploration.draft, sketchOf(spec));
  return propose(spec, { ...merged, criteria: merged.criteria.map((text, index) => ({ id: `${index}`, text })) }, "")
    .diff;
}

export function viewMission(
  reader: Reader,
  mission: Mission,
  working: MissionView["working"],
  limit = 200,
): MissionView {
  const all = reader.missionEntries.of(mission.id);
  return {
    ...mission,
    entries: all.slice(-limit).map((entry) => viewEntry(reader, entry)),
    earlier: Math.max(0, all.length - limit),
    working,
    diff: diffOf(reader, mission),
    cost: totalCost(all.flatMap((entry) => callsOf(reader, entry))),
  };
}
