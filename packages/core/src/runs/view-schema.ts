import { z } from "zod";
import { decisions } from "../delivery/delivery.ts";
import { shareSchema } from "../joint/member.ts";
import { edgeSchema, endConfigSchema } from "../loops/loop.ts";
import { planSchema } from "../plans/plan.ts";
import { billings, callSchema } from "../pricing/call.ts";
import { costSchema } from "../pricing/cost.ts";
import { standingSchema } from "../races/standing.ts";
import { checkSummarySchema } from "../verification/command.ts";
import { examinationSchema } from "../verification/examination.ts";
import { receiptSchema } from "../verification/receipt.ts";
import { reviewSchema } from "../verification/review.ts";
import { strongRepairSchema } from "../verification/strong-repair.ts";
import { problemSchema } from "./problem.ts";
import { runSchema } from "./run.ts";

export const stepViewSchema = z.object({
  attempt: z.int(),
  stepId: z.string(),
  status: z.enum(["running", "ok", "failed", "waiting"]),
  outcome: z.string().nullable(),
  summary: z.string().nullable(),
  /** Null on the coordinator. */
  worker: z.string().nullable(),
  startedAt: z.string(),
  endedAt: z.string().nullable(),
});
export type StepView = z.infer<typeof stepViewSchema>;

export const runViewSchema = runSchema
  .omit({
    id: true,
    problem: true,
    fence: true,
    cancelRequested: true,
    maxMicroUsd: true,
    hasBranch: true,
    newBase: true,
    shares: true,
  })
  .extend({
    runId: z.string(),
    /**
     * Empty unless it spans several repositories. The run's own commit, tree and delivery are those of one of these,
     * and it has no `verifiedTree` if it changed one that has no checks.
     */
    repositories: z.array(
      shareSchema.pick({ repositoryId: true, name: true, deliveryId: true }).extend({
        baseCommit: z.string(),
        /** Null also where it changed nothing. */
        commit: z.string().nullable(),
        verifiedTree: z.string().nullable(),
        decision: z.enum(decisions).nullable(),
        prUrl: z.string().nullable(),
      }),
    ),
    /** The first of `specIds`, or 0. */
    specId: z.int(),
    reason: z.string().nullable(),
    /** What happened, and the one next thing to do. Null while the run is under way. */
    message: z.string().nullable(),
    next: z.string().nullable(),
    /** What to do before it can go on, without the command that `next` adds. */
    remedy: z.string().nullable(),
    decision: z.enum(decisions),
    prUrl: z.string().nullable(),
    /** The ref that holds the latest state of the work. */
    snapshot: z.string().nullable(),
    cost: costSchema,
    maxCostUsd: z.number().nullable(),
    /** Of its latest call. */
    billing: z.enum(billings).nullable(),
    /** The cost again, for each provider and way of billing. */
    spend: z.array(z.object({ provider: z.string(), billing: z.enum(billings), cost: costSchema, tokens: z.int() })),
    /** From the latest receipt. */
    checks: z.array(checkSummarySchema),
    /** It has failed only at checks that the base fails too, so it can be resumed with `overOldFailures`. */
    excusable: z.boolean(),
    steps: z.array(stepViewSchema),
    /** The parallel branches or the candidates into which it last split. Each is a run, and `cost` includes theirs. */
    parts: z.array(
      z.object({
        name: z.string(),
        runId: z.string(),
        ...runSchema.pick({ provider: true, status: true }).shape,
        reason: z.string().nullable(),
        message: z.string().nullable(),
        cost: costSchema,
        steps: z.array(stepViewSchema),
      }),
    ),
    /** The part whose wait is the reason for its own. An answer goes to that one. */
    waitsForPart: z.string().nullable(),
    /** Set once a run with a strong repairer has been checked, or has stopped. */
    strongRepair: strongRepairSchema.nullable(),
  })
  .meta({ id: "Run" });
export type RunView = z.infer<typeof runViewSchema>;

/** An attempt with the facts that it left. */
const chapterSchema = stepViewSchema.extend({
  attemptId: z.string(),
  kind: z.string(),
  problem: problemSchema.nullable(),
  /** What its agent said that it did. */
  report: z.string().nullable(),
  /** What a shell step printed, or what a decider or a plugin's step said. */
  output: z.string().nullable(),
  plan: planSchema.nullable(),
  review: reviewSchema.nullable(),
  /** What a person said, to let it go on. */
  answer: z.string().nullable(),
  cost: costSchema,
});

export const runDetailSchema = runViewSchema.extend({
  plan: planSchema.nullable(),
  review: reviewSchema.nullable(),
  receipts: z.array(receiptSchema),
  /** Receipts of the base, and of the base's code with the new tests. */
  comparisons: z.array(receiptSchema),
  examination: examinationSchema.nullable(),
  calls: z.array(callSchema),
  customAgents: z.array(z.object({ role: z.string(), name: z.string(), version: z.int() })),
  /** Those that its writers were given. */
  mcpServers: z.array(z.string()),
  /** The loop as it was frozen, without its prompts. `ends` is set on a step where the run stops. */
  graph: z.object({
    steps: z.array(
      z.object({
        id: z.string(),
        kind: z.string(),
        title: z.string().nullable(),
        ends: endConfigSchema.shape.outcome.nullable(),
      }),
    ),
    edges: z.array(edgeSchema),
  }),
  /** Once a race has been ranked: its candidates, best first. */
  race: z.object({ ranking: z.array(standingSchema), why: z.string(), chosen: z.string().nullable() }).nullable(),
  story: z.array(chapterSchema),
  /** For a limit of its own that it has reached, a higher one, as a field of a resume. */
  suggestedLimits: z.record(z.string(), z.number()),
});
export type RunDetail = z.infer<typeof runDetailSchema>;

/** What a resume will do, if each step succeeds. A step that is not named does not run again. */
export const resumptionSchema = z
  .object({
    steps: z.array(
      z.object({ stepId: z.string(), action: z.enum(["runs", "reuses", "waits"]), paid: z.boolean(), why: z.string() }),
    ),
    /** Changed since the run's last step, by hand or by a repair. */
    editedFiles: z.array(z.string()),
  })
  .meta({ id: "Resumption" });
export type Resumption = z.infer<typeof resumptionSchema>;
