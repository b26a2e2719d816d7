import { isRefusal } from "../errors.ts";
import { parseSpec } from "../specs/markdown.ts";
import { MAX_SPEC_CHARACTERS, MAX_TITLE_CHARACTERS, type Spec } from "../specs/spec.ts";
import { appendSection } from "../specs/sections.ts";
import { clip } from "../text/clip.ts";
import { digest } from "../text/digest.ts";
import { bullets, section } from "../text/markdown.ts";
import { oneLine } from "../text/terminal.ts";
import type { Side } from "./link.ts";
import type { Issue } from "./issue.ts";

const MAX_LABELS = 50;

/** What cannot be read as a spec is kept as its description. */
export function readBody(body: string) {
  const draft = parseSpec(`# The title of an issue\n\n${body}`);
  return isRefusal(draft)
    ? { description: clip(body.replaceAll("\0", ""), MAX_SPEC_CHARACTERS), criteria: [] }
    : { description: draft.description ?? "", criteria: draft.criteria ?? [] };
}

/** Criteria that the description lists already are not repeated. */
export function bodyOf({ description, criteria }: { description: string; criteria: readonly { text: string }[] }) {
  const listed = criteria.length === 0 ? [] : readBody(description).criteria.map(({ text }) => text);
  const items = criteria.flatMap(({ text }) => (listed.includes(text) ? [] : text.replaceAll("\n", "\n  ")));
  return appendSection(description.trim(), section("Acceptance criteria", bullets(items)));
}

export const sideOfSpec = (spec: Spec): Side => ({
  title: spec.title,
  body: digest(bodyOf(spec)),
  labels: spec.labels,
  priority: spec.priority,
  status: spec.status === "draft" ? "todo" : spec.status,
});

export const sideOfIssue = ({ key, title, body, labels, priority, status }: Issue): Side => ({
  title: clip(oneLine(title) || key, MAX_TITLE_CHARACTERS),
  body: digest(body),
  labels: [...new Set(labels.flatMap((label) => clip(oneLine(label), 100) || []))].toSorted().slice(0, MAX_LABELS),
  priority,
  status,
});

export const factsOf = ({ id, key, ref, url, statusName }: Issue) => ({
  id,
  key: oneLine(key),
  ref,
  url,
  statusName: clip(oneLine(statusName), 100),
});
