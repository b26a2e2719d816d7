import { z } from "zod";
import { describeIssues, isRefusal, refuse } from "../errors.ts";
import type { Project } from "../projects/project.ts";
import { addSpec, editSpec, findSpec } from "../specs/backlog.ts";
import type { Spec } from "../specs/spec.ts";
import { lastJsonObject } from "../steps/reply.ts";
import type { Transaction } from "../storage/store.ts";
import { clip } from "../text/clip.ts";
import { type Exploration, type Sketch, sketchSchema } from "./mission.ts";

export const DRAFT_FENCE = "```spec-draft";

const FIELDS = sketchSchema.keyof().options;

export const sketchOf = (spec?: Spec): Sketch => ({
  title: spec?.title ?? "",
  description: spec?.description ?? "",
  criteria: spec?.criteria.map(({ text }) => text) ?? [],
  labels: spec?.labels ?? [],
  priority: spec?.priority ?? "medium",
  attachmentIds: spec?.attachmentIds ?? [],
});

const differences = (a: Sketch, b: Sketch) =>
  FIELDS.filter((field) => JSON.stringify(a[field]) !== JSON.stringify(b[field]));

/** `theirs` has what it has changed since `base` laid over `ours`, but for the fields that both have changed. */
export function mergeSketches(base: Sketch, ours: Sketch, theirs: Sketch) {
  const [own, unlike] = [differences(base, ours), differences(ours, theirs)];
  const changed = differences(base, theirs).filter((field) => unlike.includes(field));
  const taken = changed.filter((field) => !own.includes(field));
  return {
    merged: { ...ours, ...Object.fromEntries(taken.map((field) => [field, theirs[field]])) },
    taken,
    contested: changed.filter((field) => own.includes(field)),
  };
}

const blockSchema = z
  .object(sketchSchema.shape)
  .omit({ attachmentIds: true })
  .partial()
  .extend({
    ready: z.boolean().catch(false),
    suggestions: z.array(z.string()).catch([]),
  });

export const proseOf = (reply: string) => reply.split(DRAFT_FENCE, 1)[0]?.trim() ?? "";

/** A reply with no block changes nothing, and neither does an empty text in one. */
export function readDraftBlock(reply: string) {
  const at = reply.indexOf(DRAFT_FENCE);
  const found = at < 0 ? {} : lastJsonObject(reply.slice(at));
  if (typeof found !== "object" || found === null) return { defect: "the block holds no whole JSON object" };
  const parsed = blockSchema.safeParse(
    Object.fromEntries(Object.entries(found).filter(([, value]) => (value ?? "") !== "")),
  );
  if (!parsed.success) return { defect: clip(describeIssues(parsed.error), 1000) };
  const { ready, suggestions, ...fields } = parsed.data;
  if (at >= 0 && !Object.keys(found).some((key) => key in blockSchema.shape))
    return { defect: "the block has none of the draft's fields" };
  return {
    fields,
    ready,
    suggestions: suggestions
      .filter(Boolean)
      .slice(0, 3)
      .map((text) => clip(text, 200)),
  };
}

interface Saving {
  status: "draft" | "todo";
  overwrite?: boolean;
}

/** Writes only what the chat has changed, so that other edits of the spec stay. */
export function saveAsSpec(
  tx: Transaction,
  project: Project,
  { draft, saved, specId }: Exploration,
  how: Saving,
  now: string,
) {
  const title = draft.title.trim();
  if (!title) return refuse("invalid_spec", "The draft has no title yet. Give it one.");
  const criteriaOf = ({ criteria }: Sketch) => criteria.flatMap((text) => (text.trim() ? { text: text.trim() } : []));
  if (specId === null)
    return addSpec(tx, project, { ...draft, title, criteria: criteriaOf(draft), status: how.status }, now);

  const spec = findSpec(tx, project.id, specId);
  if (isRefusal(spec)) return spec;
  const { merged, contested } = mergeSketches(saved, draft, sketchOf(spec));
  if (contested.length > 0 && !how.overwrite)
    return refuse(
      "stale_version",
      `Spec ${specId} has been edited meanwhile (${contested.join(", ")}). Compare the two, then overwrite it or change the draft.`,
    );
  const status = spec.status === "draft" || spec.status === "todo" ? how.status : spec.status;
  return editSpec(
    tx,
    project,
    spec,
    { ...merged, title: merged.title.trim(), criteria: criteriaOf(merged), status },
    now,
  );
}
