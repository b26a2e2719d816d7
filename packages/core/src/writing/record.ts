import { refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { totalCost } from "../pricing/cost.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { basisOf } from "./proposal.ts";
import type { Writing, WritingView } from "./writing.ts";

export function findWriting(reader: Reader, { projectId, writingId }: { projectId: string; writingId: string }) {
  const writing = reader.writings.get(writingId);
  return writing?.projectId === projectId
    ? writing
    : refuse("writing_not_found", `This project has no ${writingId}. \`railyard spec writings\` lists the open ones.`);
}

export function saveWriting(tx: Transaction, writing: Writing, now: string) {
  const { id: writingId, specId, status } = writing;
  tx.writings.put(writing);
  tx.events.append(event("writing.updated", now, writing, { writingId, specId, status }));
  return writing;
}

/** Stores a proposal that the host has made, and no model. */
export function saveOffer(
  tx: Transaction,
  offer: Pick<Writing, "id" | "projectId" | "specId" | "kind" | "status" | "proposal">,
  now: string,
) {
  const unasked = { request: "", attachmentIds: [], activity: null, failure: null, reply: null, callIds: [] };
  return saveWriting(tx, { ...offer, ...unasked, startedAt: now, endedAt: now }, now);
}

export function viewWriting(reader: Reader, writing: Writing): WritingView {
  const { projectId, specId, status, proposal, callIds } = writing;
  const spec = status === "proposed" && specId !== null ? reader.specs.get(projectId, specId) : undefined;
  return {
    ...writing,
    cost: totalCost(callIds.flatMap((id) => reader.calls.get(id) ?? [])),
    stale: spec !== undefined && basisOf(spec) !== proposal?.basis,
  };
}
