import type { Ports } from "../ports.ts";
import type { Transaction } from "../storage/store.ts";
import { mergeSketches } from "./exploration.ts";
import type { EntryOf, Mission } from "./mission.ts";
import { entriesIn, post, saveMission } from "./record.ts";
import { isStopped } from "./stops.ts";
import type { Reply } from "./turn.ts";

type Stamps = Pick<Ports, "clock" | "ids">;

/** Takes the queued messages, if they may go, or else the stops that are due. Undefined if there is nothing to do. */
export function beginTurn(tx: Transaction, { clock, ids }: Stamps, missionId: string, takesMessages: boolean) {
  const now = clock.now();
  const mission = tx.missions.get(missionId);
  const messages = takesMessages ? entriesIn(tx, missionId, "message", "queued") : [];
  const stops = (messages.length > 0 ? [] : entriesIn(tx, missionId, "stop", "due")).filter((stop) => {
    const run = tx.runs.get(stop.runId);
    const state = run?.fence === stop.attempt && isStopped(tx, run) ? "briefed" : "passed";
    return post(tx, { ...stop, state }, now).state === "briefed";
  });
  if (!mission || messages.length + stops.length === 0) return undefined;
  for (const message of messages) post(tx, { ...message, state: "sent", live: false }, now);
  const turn: EntryOf<"turn"> = {
    kind: "turn",
    id: ids.next("turn"),
    missionId,
    at: now,
    text: "",
    state: "running",
    isBriefing: stops.length > 0,
    callIds: [],
    problem: null,
    toolUses: 0,
    changed: [],
    ready: false,
    suggestions: [],
  };
  return { mission, messages, stops, turn: post(tx, turn, now) };
}

/** `before` is the mission as the turn found it. What the user has edited in the draft since then stays. */
export function endTurn(
  tx: Transaction,
  before: Mission,
  turn: EntryOf<"turn">,
  { draft }: Partial<Reply>,
  now: string,
) {
  // What no model can have had goes back to the queue. After a crash, that is not known of a message in mid-turn.
  for (const message of entriesIn(tx, before.id, "message", "sent")) {
    const isUnread = turn.callIds.length === 0 || (message.live && turn.state !== "interrupted");
    post(tx, { ...message, state: isUnread ? "queued" : "read" }, now);
  }
  const mission = tx.missions.get(before.id);
  if (!draft || !mission?.exploration || !before.exploration) return post(tx, turn, now);
  const base = before.exploration.draft;
  const { merged, taken } = mergeSketches(base, mission.exploration.draft, { ...base, ...draft.fields });
  saveMission(tx, { ...mission, exploration: { ...mission.exploration, draft: merged } }, now);
  return post(tx, { ...turn, changed: taken, ready: draft.ready, suggestions: draft.suggestions }, now);
}
