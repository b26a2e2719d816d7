import { structuredPatch } from "diff";
import { numberCriteria, type Spec } from "../specs/spec.ts";
import { digest } from "../text/digest.ts";
import { bullets, paragraphs, section } from "../text/markdown.ts";
import type { Proposal } from "./writing.ts";

/** Comparing takes the square of this, so texts that differ more are shown as replaced whole. */
const MOST_CHANGED_LINES = 2000;

type Text = Pick<Spec, "title" | "description" | "criteria">;

/** A change of status or labels outdates no proposal. */
export const basisOf = ({ title, description, criteria }: Text) => digest([title, description, criteria]);

const markdownOf = ({ title, description, criteria }: Text) =>
  paragraphs(`# ${title}`, description, section("Acceptance criteria", bullets(criteria.map(({ text }) => text))));

function hunksBetween(before: string, after: string) {
  const [old, now] = [before.split("\n"), after.split("\n")];
  const options = { context: 3, maxEditLength: MOST_CHANGED_LINES };
  const hunks = structuredPatch("", "", `${before}\n`, `${after}\n`, "", "", options)?.hunks ?? [
    {
      oldStart: 1,
      oldLines: old.length,
      newStart: 1,
      newLines: now.length,
      lines: [...old.map((line) => `-${line}`), ...now.map((line) => `+${line}`)],
    },
  ];
  return hunks
    .flatMap((hunk) => [`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`, ...hunk.lines])
    .join("\n");
}

export function propose(spec: Text, edit: Partial<Proposal["text"]>, summary: string): Proposal {
  const { title = spec.title, description = spec.description, criteria = spec.criteria } = edit;
  const text = { title, description, criteria: numberCriteria(criteria, spec.criteria) };
  return { text, summary, diff: hunksBetween(markdownOf(spec), markdownOf(text)), basis: basisOf(spec) };
}
