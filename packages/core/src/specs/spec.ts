import { z } from "zod";
import { attachmentIdsSchema } from "../attachments/attachment.ts";
import { refuse } from "../errors.ts";
import { bullets, paragraphs } from "../text/markdown.ts";

export const MAX_SPEC_CHARACTERS = 1_000_000;
export const MAX_TITLE_CHARACTERS = 200;

/** Most urgent first. */
export const priorities = ["critical", "high", "medium", "low"] as const;
export const specStatuses = ["draft", "todo", "in_progress", "on_review", "done", "cancelled"] as const;

const criterionSchema = z.object({ id: z.string(), text: z.string() });
export type Criterion = z.infer<typeof criterionSchema>;

export const specSchema = z
  .object({
    id: z.int(),
    projectId: z.string(),
    title: z.string(),
    description: z.string(),
    criteria: z.array(criterionSchema),
    status: z.enum(specStatuses),
    priority: z.enum(priorities),
    labels: z.array(z.string()),
    /** The specs that should be done first. */
    prerequisites: z.array(z.int()),
    repositoryIds: z.array(z.string()),
    attachmentIds: z.array(z.string()),
    /** The spec that it was split from. */
    parentId: z.int().nullable(),
    /** What it was split into, in an order in which they can be built. Its status then follows theirs. */
    childIds: z.array(z.int()),
    /** A run failed after the spec was done. */
    needsReview: z.boolean(),
    /** The latest run. Only it may move the status. */
    ownerRunId: z.string().nullable(),
    createdAt: z.string(),
    updatedAt: z.string(),
  })
  .meta({ id: "Spec" });
export type Spec = z.infer<typeof specSchema>;

/** A spec without its text, as lists show it. */
export const specSummarySchema = specSchema
  .pick({
    id: true,
    title: true,
    status: true,
    priority: true,
    labels: true,
    prerequisites: true,
    childIds: true,
    ownerRunId: true,
  })
  .extend({
    /** Its prerequisites that are not done. */
    waitsFor: z.array(z.int()),
  })
  .meta({ id: "SpecSummary" });
export type SpecSummary = z.infer<typeof specSummarySchema>;

export const specFilterSchema = z.object({
  /** Every word must be in the title, the description, a criterion or a label. `#12` is that spec. */
  text: z.string().max(200).optional(),
  /** `open` is whatever is neither done nor cancelled. */
  status: z.enum([...specStatuses, "open"]).optional(),
  priority: z.enum(priorities).optional(),
  label: z.string().max(100).optional(),
});
export type SpecFilter = z.infer<typeof specFilterSchema>;

export const specDraftSchema = z.strictObject({
  title: z.string().trim().min(1).max(MAX_TITLE_CHARACTERS),
  description: z.string().max(MAX_SPEC_CHARACTERS).optional(),
  criteria: z
    .array(
      z.strictObject({
        id: z
          .string()
          .regex(/^[\w.-]{1,20}$/)
          .optional(),
        text: z.string().trim().min(1).max(MAX_SPEC_CHARACTERS),
      }),
    )
    .max(200)
    .optional(),
  priority: z.enum(priorities).optional(),
  labels: z.array(z.string().trim().min(1).max(100)).max(50).optional(),
  prerequisites: z.array(z.int().positive()).max(100).optional(),
  repositoryIds: z.array(z.string()).min(1).max(20).optional(),
  attachmentIds: attachmentIdsSchema.optional(),
});
export type SpecDraft = z.infer<typeof specDraftSchema>;

export const refuseOverlong = ({ description = "", criteria = [] }: Pick<SpecDraft, "description" | "criteria">) =>
  criteria.reduce((sum, { text }) => sum + text.length, description.length) > MAX_SPEC_CHARACTERS
    ? refuse(
        "invalid_spec",
        "The spec is longer than 1,000,000 characters. Split it, or move its data into the repository.",
      )
    : undefined;

/** Gives each criterion an id. One that `earlier` has, by id or by text, keeps it; no id of `earlier` goes to another. */
export function numberCriteria(drafts: NonNullable<SpecDraft["criteria"]>, earlier: Criterion[] = []): Criterion[] {
  const reserved = new Set([...earlier, ...drafts].map(({ id }) => id));
  const used = new Set<string>();
  let number = 0;
  return drafts.map(({ id, text }) => {
    let chosen = id ?? earlier.find((criterion) => criterion.text === text)?.id;
    if (chosen === undefined || used.has(chosen)) {
      do chosen = `AC${++number}`;
      while (reserved.has(chosen));
    }
    used.add(chosen);
    return { id: chosen, text };
  });
}

export const specNumbers = (ids: readonly number[]) => ids.map((id) => `#${id}`).join(", ");

/** What a reviewer certifies. A spec that lists no criteria has itself as the only one. */
export const criteriaOf = (spec: Pick<Spec, "criteria">): Criterion[] =>
  spec.criteria.length > 0 ? spec.criteria : [{ id: "AC1", text: "Everything that the spec asks for is done." }];

export const renderSpec = (spec: Spec) =>
  paragraphs(
    `# ${spec.title}`,
    spec.description,
    "## Acceptance criteria",
    bullets(criteriaOf(spec).map(({ id, text }) => `${id}: ${text.replaceAll("\n", "\n  ")}`)),
  );
