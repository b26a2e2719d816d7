import { changesIn } from "../events/changes.ts";
import { event, type NewEvent } from "../events/event.ts";
import { type Attempt, triesOf } from "../runs/attempt.ts";
import { openParts } from "../runs/family.ts";
import type { Warning } from "../runs/problem.ts";
import { hasEnded, type Run } from "../runs/run.ts";
import type { Reader, Store, Transaction } from "../storage/store.ts";
import { clip } from "../text/clip.ts";
import { oneLine } from "../text/terminal.ts";
import type { Message, Steering } from "./message.ts";

const UNREAD = "message_unread";

type Addressee = Pick<Attempt, "id" | "runId" | "stepId" | "fence">;

/** A request outlasts an interruption of the attempt that it was made to, but not the step's outcome or a person's resume. */
export function isFinishRequested(reader: Reader, { id, runId, stepId, fence }: Addressee) {
  const requests = reader.finishRequests.of(runId);
  if (requests.length === 0) return false;
  const earlier = reader.attempts.of(runId).filter((attempt) => attempt.fence < fence);
  const tries = [id, ...triesOf(earlier, stepId).map((attempt) => attempt.id)];
  return requests.some(({ attemptId }) => tries.includes(attemptId));
}

export const steeringFor = (reader: Reader, attempt: Addressee): Steering => ({
  messages: reader.messages.of(attempt.runId),
  finish: isFinishRequested(reader, attempt),
});

export async function* watchSteering(store: Store, attempt: Addressee, signal: AbortSignal) {
  const steers = ({ type, runId }: NewEvent) =>
    runId === attempt.runId && (type === "run.message_sent" || type === "run.finish_requested");
  for await (const _ of changesIn(store, steers, signal)) yield steeringFor(store.read, attempt);
}

/** What is said to a run is said to each of its parts, and counts as read once one of them has it. */
export const copyFor = (partId: string, message: Message): Message => ({
  ...message,
  id: `${message.id}-${partId}`,
  runId: partId,
});

export function deliver(tx: Transaction, { projectId }: Run, message: Message) {
  const { runId, id: messageId } = message;
  tx.messages.put(message);
  tx.events.append(event("run.message_sent", message.sentAt, { projectId, runId }, { messageId }));
  for (const part of openParts(tx, runId)) deliver(tx, part, copyFor(part.id, message));
}

export function markRead(tx: Transaction, run: Run, ids: readonly string[], read: NonNullable<Message["read"]>) {
  const about = { projectId: run.projectId, runId: run.id };
  const parent = run.parentId === null ? undefined : tx.runs.get(run.parentId);
  if (parent) {
    const originals = tx.messages.of(parent.id).filter((message) => ids.includes(copyFor(run.id, message).id));
    markRead(
      tx,
      parent,
      originals.map(({ id }) => id),
      read,
    );
  }
  for (const message of tx.messages.of(run.id)) {
    if (message.read || !ids.includes(message.id)) continue;
    tx.messages.put({ ...message, read });
    tx.events.append(event("run.message_read", read.at, about, { messageId: message.id, stepId: read.stepId }));
  }
}

/** The run's warnings, with one for each message that it has ended without. A resumed run may yet read them. */
export function warningsWithUnread(reader: Reader, run: Run): Warning[] {
  const unread = hasEnded(run) ? reader.messages.of(run.id).filter(({ read }) => !read) : [];
  const remedy = run.status === "succeeded" ? "Ask for it in a revision." : "It is passed on if the run is resumed.";
  return [
    ...run.warnings.filter(({ code }) => code !== UNREAD),
    ...unread.map(({ text }) => ({
      code: UNREAD,
      message: `The run ended before any agent read your message "${clip(oneLine(text), 200)}". ${remedy}`,
    })),
  ];
}
