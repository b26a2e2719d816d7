import { sourceOfSpec, type Spec, type SpecDraft } from "@railyard/core/api";
import { t } from "../text/index.ts";

/** A spec as its form holds it. */
export interface Draft {
  title: string;
  description: string;
  criteria: { id?: string; text: string }[];
  priority: Spec["priority"];
  labels: string;
  prerequisites: string;
  attachmentIds: string[];
  /** Absent for the primary one. */
  repositoryIds?: string[];
  /** While it is edited as Markdown, this stands in for the title, the description and the criteria. */
  markdown: string | null;
}

export const draftOf = (spec: Partial<SpecDraft> = {}): Draft => ({
  title: spec.title ?? "",
  description: spec.description ?? "",
  criteria: spec.criteria?.map(({ id, text }) => ({ id, text })) ?? [],
  priority: spec.priority ?? "medium",
  labels: spec.labels?.join(", ") ?? "",
  prerequisites: spec.prerequisites?.join(", ") ?? "",
  attachmentIds: [...(spec.attachmentIds ?? [])],
  repositoryIds: spec.repositoryIds && [...spec.repositoryIds],
  markdown: null,
});

export const filled = (criteria: Draft["criteria"]) => criteria.filter(({ text }) => text.trim());

export const toMarkdown = ({ title, description, criteria }: Draft) =>
  [title && `# ${title}`, sourceOfSpec({ description, criteria: filled(criteria) })].filter(Boolean).join("\n\n");

export const labelsIn = (text: string) => [...new Set(text.split(",").map((label) => label.trim()))].filter(Boolean);

function numbersIn(text: string) {
  const words = text.split(/[\s,#]+/).filter(Boolean);
  const odd = words.find((word) => !/^[1-9]\d{0,8}$/.test(word));
  if (odd) throw new Error(t.spec.notNumbers(odd));
  return words.map(Number);
}

export const fieldsOf = ({
  title,
  description,
  criteria,
  priority,
  labels,
  prerequisites,
  attachmentIds,
  repositoryIds,
}: Draft) => ({
  title,
  description,
  criteria: filled(criteria),
  priority,
  labels: labelsIn(labels),
  prerequisites: numbersIn(prerequisites),
  attachmentIds,
  repositoryIds,
});

/** Only what was edited is sent, so that what someone else has changed meanwhile stays. */
export function changesOf(draft: Draft, base: Draft): Partial<SpecDraft> {
  const before: Record<string, unknown> = fieldsOf(base);
  return Object.fromEntries(
    Object.entries(fieldsOf(draft)).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name])),
  );
}
