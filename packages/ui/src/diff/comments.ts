import { clip, type Comment } from "@railyard/core/api";
import { stored } from "../data/stored.ts";
import { t } from "../text/index.ts";
import type { Line } from "./lines.ts";

export const MAX_COMMENTS = 20;
export const MAX_COMMENT_CHARACTERS = 3800;

export interface LineComment {
  path: string;
  /** In the new file. For a removed line, where it would be. */
  line: number;
  removed?: { number: number; text: string };
  /** Empty while it has only been begun. */
  body: string;
}

export const anchorOf = (path: string, { kind, newNumber, oldNumber, text }: Line): Omit<LineComment, "body"> => ({
  path,
  line: Math.max(1, newNumber),
  removed: kind === "removed" ? { number: oldNumber, text: clip(text.trim(), 120) } : undefined,
});

export const keyOf = ({ path, line, removed }: Omit<LineComment, "body">) =>
  `${removed ? `-${removed.number}` : line} ${path}`;

/** Comments that have not been sent. They stay in the browser for all generations of a delivery, so a lost race loses none. */
export function useComments(rootId: string) {
  const [all, setAll] = stored<LineComment[]>(`comments.${rootId}`, []);
  const without = (comment: Omit<LineComment, "body">) => all().filter((other) => keyOf(other) !== keyOf(comment));
  return {
    all,
    find: (key: string) => all().find((comment) => keyOf(comment) === key),
    put: (comment: LineComment) => setAll([...without(comment), comment]),
    remove: (comment: Omit<LineComment, "body">) => setAll(without(comment)),
    clear: () => setAll(null),
    written: () => all().filter(({ body }) => body.trim()),
  };
}

export type Comments = ReturnType<typeof useComments>;

export const toRequest = ({ path, line, removed, body }: LineComment): Comment => ({
  path,
  line,
  body: removed ? `${t.diff.onRemovedLine(removed.text)}\n${body}` : body,
});
