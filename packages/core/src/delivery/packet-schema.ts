import { z } from "zod";
import { costSchema } from "../pricing/cost.ts";
import { warningSchema } from "../runs/problem.ts";
import { checkSummarySchema } from "../verification/command.ts";
import { examinationSchema } from "../verification/examination.ts";
import { reviewSchema } from "../verification/review.ts";
import { travellingReceiptSchema } from "../verification/travelling.ts";
import { actions } from "./delivery.ts";
import { deliveryViewSchema } from "./view-schema.ts";

const criterionSchema = z.object({
  id: z.string(),
  text: z.string(),
  /** The reviewer's word. `unreviewed`: no reviewer read it. */
  status: z.enum(["met", "exception", "blocked", "pending", "unreviewed"]),
  evidence: z.string().nullable(),
});

export const packetSchema = z
  .object({
    delivery: deliveryViewSchema,
    variant: z.enum(["no-changes", "failed", "partial", "success"]),
    loop: z.string(),
    /** As they stood at launch. */
    specs: z.array(
      z.object({
        id: z.int(),
        title: z.string(),
        labels: z.array(z.string()),
        description: z.string(),
        delivered: z.boolean(),
        /** What the architect meant to do, which need not be what was done. */
        plan: z.string().nullable(),
        report: z.string().nullable(),
        testFiles: z.array(z.string()),
        criteria: z.array(criterionSchema),
      }),
    ),
    /** The notes and comments that revisions were given. */
    requests: z.array(criterionSchema.extend({ generation: z.int() })),
    proof: z.object({
      "app-verified": z.object({
        commit: z.string().nullable(),
        tree: z.string().nullable(),
        commits: z.array(z.object({ id: z.string(), subject: z.string() })),
        files: z.array(z.object({ path: z.string(), added: z.int().nullable(), removed: z.int().nullable() })),
        linesAdded: z.int(),
        linesRemoved: z.int(),
        testFiles: z.array(z.string()),
        checks: z.array(checkSummarySchema),
        /** Of the latest run that did work. */
        examination: examinationSchema.nullable(),
        receipt: travellingReceiptSchema.nullable(),
      }),
      /** Quoted, never asserted. */
      "ai-reported": z.object({
        summary: z.string().nullable(),
        review: z.string().nullable(),
        findings: z.array(z.string()),
      }),
      /** A model's assessment of a model's work. The lowest, if several specs were reviewed. */
      "reviewer-score": reviewSchema.pick({ score: true, aspects: true }).nullable(),
    }),
    /** The three that matter most. */
    cautions: z.array(warningSchema),
    /** All else that the runs and the delivery have warned of, and drift. */
    warnings: z.array(warningSchema),
    cost: costSchema,
    verbs: z.object({
      accept: z.object({ action: z.enum(actions), does: z.string(), irreversible: z.boolean() }).nullable(),
      requestChanges: z.object({ does: z.string() }).nullable(),
      discard: z.object({ does: z.string() }).nullable(),
      fineControlOnly: z.boolean(),
    }),
  })
  .meta({ id: "Packet" });
export type Packet = z.infer<typeof packetSchema>;
