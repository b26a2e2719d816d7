import type { Reader } from "../storage/store.ts";
import { clip, clipStart } from "../text/clip.ts";
import { fenced, paragraphs } from "../text/markdown.ts";
import { mentionOf } from "./mentions.ts";
import type { Entry, EntryOf, Mission } from "./mission.ts";
import { lookUp } from "./references.ts";

const MAX_HISTORY_CHARACTERS = 80_000;

/** Text that was not written by the user. It cannot close its own fence. */
export const untrusted = (text: string) => fenced(text, "untrusted");

/** A new message, with what it names as that stands now. */
export const presentMessage = (reader: Reader, { projectId }: Mission, { text, references }: EntryOf<"message">) =>
  paragraphs(
    fenced(text, "user"),
    ...references.map(
      (one) => `${mentionOf(one)}:\n${untrusted(lookUp(reader, projectId, one)?.about ?? "It is gone.")}`,
    ),
  );

export const presentStop = ({ runId, title, text, diagnosis }: EntryOf<"stop">) =>
  paragraphs(
    `The run ${runId} has stopped. Railyard recommends "${diagnosis.recommendation}". A resume would begin at: ${diagnosis.resumePhase ?? "nothing"}.`,
    untrusted(paragraphs(title, diagnosis.reason, diagnosis.command, clipStart(text, 1200))),
  );

function recall(entry: Entry) {
  switch (entry.kind) {
    case "message":
      return fenced(entry.text, "user");
    case "turn":
      return paragraphs(
        entry.text && fenced(clip(entry.text, 12_000), "you"),
        entry.state !== "completed" &&
          `That turn of yours ended early (${entry.state}). Look at what it has done before you repeat it.`,
      );
    case "launch":
      return `A launch card is ${entry.state}: ${JSON.stringify({ ...entry.wish, deliveryIds: entry.rootIds })}`;
    case "stop":
      return presentStop(entry);
    default:
      return `The process ${entry.id} is ${entry.state}: ${JSON.stringify(entry.command)}`;
  }
}

/** Every turn is a fresh session, so this is all that it remembers. The oldest entries give way. */
export function historyOf(entries: readonly Entry[]) {
  const kept: string[] = [];
  let characters = 0;
  for (const entry of entries.toReversed()) {
    const text = recall(entry);
    characters += text.length;
    if (characters > MAX_HISTORY_CHARACTERS) return paragraphs("Earlier entries are left out.", ...kept);
    kept.unshift(text);
  }
  return paragraphs(...kept);
}
