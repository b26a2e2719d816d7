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
  /** The line as it was, by which it is told from another that has since taken its number. */
  text: string;
  removedAt?: number;
  /** The commit that was on screen. */
  commit?: string;
  /** Empty while it has only been begun. */
  body: string;
}

export const anchorOf = (path: string, { kind, newNumber, oldNumber, text }: Line): Omit<LineComment, "body"> => ({
  path,
  line: Math.max(1, newNumber),
  text: clip(text.trim(), 120),
  removedAt: kind === "removed" ? oldNumber : undefined,
});

export const keyOf = ({ path, line, text, removedAt }: Omit<LineComment, "body">) =>
  `${removedAt === undefined ? line : -removedAt} ${path}\n${text}`;

/** Comments that have not been sent. They stay in the browser for all generations of a delivery, so a lost race loses none. */
export function useComments(rootId: string, commit: () => string | undefined) {
  const [all, setAll] = stored<LineComment[]>(`comments.${rootId}`, []);
  const without = (comment: Omit<LineComment, "body">) => all().filter((other) => keyOf(other) !== keyOf(comment));
  return {
    all,
    find: (key: string) => all().find((comment) => keyOf(comment) === key),
    put: (comment: LineComment) => setAll([...without(comment), { ...comment, commit: commit() }]),
    remove: (comment: Omit<LineComment, "body">) => setAll(without(comment)),
    clear: () => setAll(null),
    written: () => all().filter(({ body }) => body.trim()),
  };
}

export type Comments = ReturnType<typeof useComments>;

export function toRequest(
  { path, line, text, removedAt, commit, body }: LineComment,
  head: string | undefined,
): Comment {
  const where = removedAt === undefined ? commit !== head && t.diff.onEarlierLine(text) : t.diff.onRemovedLine(text);
  return { path, line, body: where ? `${where}\n${body}` : body };
}
