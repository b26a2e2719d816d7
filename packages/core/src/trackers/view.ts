import { isRefusal } from "../errors.ts";
import type { Ports } from "../ports.ts";
import type { Spec } from "../specs/spec.ts";
import { linkOf } from "./session.ts";
import type { Reader } from "../storage/store.ts";
import type { Link } from "./link.ts";
import { findTracker, open, trackerOf } from "./lookup.ts";
import type { SpecIssue } from "./operations.ts";
import { laneOf } from "./outbound.ts";
import { openOffer } from "./take.ts";
import { isClosed } from "./issue.ts";

export function viewTracker(ports: Ports, found: NonNullable<ReturnType<typeof trackerOf>>) {
  const { read } = ports.store;
  const { id, target, paused, problem } = found.connection;
  const [from, sync] = [open(ports, found), read.syncs.get(id)];
  return {
    connectionId: id,
    name: found.tracker.name,
    target,
    paused,
    problem: paused ? problem : (sync?.problem ?? null),
    syncedAt: sync?.syncedAt ?? null,
    specs: isRefusal(from) ? 0 : read.links.count(from.projectId, from.place),
    pending: read.outbox.count(id, ["pending"]),
    parked: read.outbox.count(id, ["parked"]),
  };
}

/** What the issue has, and the spec has not taken. */
function differences(reader: Reader, spec: Spec, { issue, ours, theirs }: Link) {
  const isClosedThere = isClosed(theirs.status) && !isClosed(ours.status) && !isClosed(spec.status);
  const offer = openOffer(reader, spec);
  return [
    isClosedThere &&
      `${issue?.key} was moved to ${issue?.statusName}, but this spec's work has not been merged. The spec stays open until you decide on that work.`,
    offer && `${issue?.key} has other text, for you to apply or drop. \`railyard spec writings ${offer.id}\` shows it.`,
  ].filter((text) => typeof text === "string");
}

function notesOn(spec: Spec, { issue, isGone, note }: Link) {
  if (isGone) return [`${issue?.key} was deleted or moved, or can no longer be seen. Nothing is sent to it.`];
  return note?.status === spec.status ? [note.text] : [];
}

export function viewSpecIssue(ports: Ports, spec: Spec): SpecIssue {
  const { read } = ports.store;
  const from = findTracker(ports, spec.projectId);
  const own = isRefusal(from) ? undefined : linkOf(read, from, spec.id);
  const link = own ?? read.links.ofSpec(spec.projectId, spec.id).at(-1);
  const issue = link?.issue ? { key: link.issue.key, url: link.issue.url, statusName: link.issue.statusName } : null;
  const differing = link?.issue && !link.isGone ? differences(read, spec, link) : [];
  const notes = [...differing, ...(link ? notesOn(spec, link) : [])];
  const unlinked = issue ? "disconnected" : "local";
  if (isRefusal(from)) return { tracker: null, issue, state: unlinked, notes };

  const { id, paused, problem } = from.connection;
  // The oldest is the one that is being tried.
  const [unsent] = (["parked", "pending"] as const).flatMap((state) =>
    read.outbox.latest(id, { lane: laneOf(spec.id), state, limit: 100 }).slice(-1),
  );
  const told = (state: SpecIssue["state"], why?: string | null) => ({
    tracker: from.tracker.name,
    issue,
    state,
    notes: why ? [why, ...notes] : notes,
  });
  if (!own?.issue && !unsent) return told(unlinked);
  if (paused) return told("paused", problem);
  if (unsent) return told(unsent.state === "parked" ? "parked" : "pending", unsent.tries.at(-1)?.message);
  if (own?.isGone) return told("gone");
  return told(differing.length > 0 ? "differs" : "synced", read.syncs.get(id)?.problem);
}
