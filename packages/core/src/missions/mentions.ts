import type { Reference } from "./mission.ts";

/** Punctuation after a name belongs to the sentence. A path with a space stands in quotes. */
const MENTION = /(?<![\w@])@(spec|run|delivery|rail|file):(?:"([^"\n]+)"|([^\s"]*[^\s".,;:!?)]))/g;

export const mentionOf = ({ type, id }: Pick<Reference, "type" | "id">) =>
  `@${type}:${/\s|[.,;:!?)]$/.test(id) ? `"${id}"` : id}`;

/** A message as its words and what it names. */
export function splitMentions(text: string) {
  const parts: (string | Pick<Reference, "type" | "id">)[] = [];
  let from = 0;
  for (const { 0: whole, 1: type, 2: quoted, 3: bare = "", index } of text.matchAll(MENTION)) {
    parts.push(text.slice(from, index), { type: type as Reference["type"], id: quoted ?? bare });
    from = index + whole.length;
  }
  return [...parts, text.slice(from)];
}
