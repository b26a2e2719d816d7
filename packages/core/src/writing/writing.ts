import { z } from "zod";
import { costSchema } from "../pricing/cost.ts";
import { specDraftSchema } from "../specs/spec.ts";

export const MAX_REQUEST_CHARACTERS = 8000;

export const writingKinds = ["quick", "edit", "contract", "split", "undo", "issue"] as const;
export const writingStatuses = ["running", "proposed", "failed", "done", "dropped"] as const;
/** Those that still want someone's attention. */
export const openWritingStatuses = ["running", "proposed", "failed"] as const;

const proposalSchema = z.object({
  text: specDraftSchema.pick({ title: true, description: true, criteria: true }),
  /** The model's own account of it. */
  summary: z.string(),
  /** From the spec as it was, as unified hunks. */
  diff: z.string(),
  /** Stands for that text of the spec. */
  basis: z.string(),
});
export type Proposal = z.infer<typeof proposalSchema>;

/** A model's work on a spec. It belongs to the server, so it goes on, and its result is kept, whoever stops looking. */
export const writingSchema = z.object({
  id: z.string(),
  projectId: z.string(),
  kind: z.enum(writingKinds),
  /** For a quick spec, null until it has been saved. */
  specId: z.int().nullable(),
  /** The idea or the instruction. */
  request: z.string(),
  attachmentIds: z.array(z.string()),
  status: z.enum(writingStatuses),
  /** What the agent was last seen doing. */
  activity: z.string().nullable(),
  proposal: proposalSchema.nullable(),
  failure: z.object({ code: z.string(), message: z.string() }).nullable(),
  /** The model's latest reply as it came, until it has been used. */
  reply: z.string().nullable(),
  callIds: z.array(z.string()),
  startedAt: z.string(),
  endedAt: z.string().nullable(),
});
export type Writing = z.infer<typeof writingSchema>;

export const writingViewSchema = writingSchema
  .extend({
    cost: costSchema,
    /** The spec has changed since the proposal, which can no longer be applied. */
    stale: z.boolean(),
  })
  .meta({ id: "Writing" });
export type WritingView = z.infer<typeof writingViewSchema>;
