import { describeIssues, isRefusal, refuse } from "../errors.ts";
import { takeCriteria } from "../specs/markdown.ts";
import { MAX_TITLE_CHARACTERS, refuseOverlong, specDraftSchema } from "../specs/spec.ts";
import { clip } from "../text/clip.ts";
import { digest } from "../text/digest.ts";
import { paragraphs } from "../text/markdown.ts";
import { oneLine } from "../text/terminal.ts";
import type { SpecRecord } from "./importer.ts";

/** A record whose text makes a valid spec. */
export function toEntry(record: SpecRecord) {
  const fullTitle = oneLine(record.title).normalize();
  if (!fullTitle) return refuse("invalid_spec", "It has no title.");
  const title = clip(fullTitle, MAX_TITLE_CHARACTERS);
  const { description = "", criteria } = record;
  const text = criteria ? { description, criteria } : takeCriteria(description);
  if (isRefusal(text)) return text;
  const draft = specDraftSchema.safeParse({
    title,
    description: paragraphs(
      title !== fullTitle && !text.description.includes(fullTitle) && fullTitle,
      text.description,
    ),
    criteria: text.criteria.filter((criterion) => criterion.text.trim()),
    labels: [...new Set(record.labels?.map((label) => oneLine(label).normalize()).filter(Boolean))],
  });
  if (!draft.success) return refuse("invalid_spec", `It does not fit a spec: ${describeIssues(draft.error)}.`);
  const { status, priority, needs, parent, addenda } = record;
  return (
    refuseOverlong(draft.data) ?? {
      record,
      draft: draft.data,
      digest: digest([draft.data, status, priority, needs, parent, addenda]),
    }
  );
}

export type Entry = Exclude<ReturnType<typeof toEntry>, Error>;

/** Says something about an entry in the report. */
export type Remark = (entry: Entry, message: string) => void;
