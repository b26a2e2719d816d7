import { z } from "zod";
import { planSchema } from "../plans/plan.ts";
import { reviewSchema } from "../verification/review.ts";
import { problemSchema } from "./problem.ts";

/** What a step leaves for later ones. Steps find each other's work through these, never by id or role. */
const factsSchema = z
  .object({
    plan: planSchema,
    question: z.string(),
    /** What a writer says that it did. */
    report: z.string(),
    /** What the next writer must deal with. */
    feedback: z.string(),
    /** Files that checks created, each with what it held. */
    leftovers: z.array(z.object({ path: z.string(), object: z.string() })),
    commit: z.object({ id: z.string(), tree: z.string() }),
    /** Hooks changed the tree that they were given. */
    changedByHooks: z.boolean(),
    /** `input` fingerprints the code that was read and the answers given until then. */
    review: z.object({ input: z.string(), reply: reviewSchema }),
    /** Fingerprints of the code that a person was asked to approve, and that they did approve. */
    offeredCode: z.string(),
    approvedCode: z.string(),
  })
  .partial();
export type Facts = z.infer<typeof factsSchema>;

export const stepResultSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("outcome"),
    /** Names the edge to follow. */
    outcome: z.string(),
    summary: z.string(),
    /** Becomes the run's reason for failing, if this edge leads nowhere further. */
    problem: problemSchema.optional(),
    facts: factsSchema.optional(),
  }),
  z.object({ kind: z.literal("wait"), problem: problemSchema, facts: factsSchema.optional() }),
  z.object({ kind: z.literal("stop"), problem: problemSchema, facts: factsSchema.optional() }),
]);
export type StepResult = z.infer<typeof stepResultSchema>;

/** A person's word that the run should go on. The attempt's step is then tried again, and is given this. */
export const resolutionSchema = z.object({
  answer: z.string().optional(),
  approved: z.boolean(),
  /** The run had failed, so its visit limits start again. */
  renews: z.boolean(),
});
export type Resolution = z.infer<typeof resolutionSchema>;

export const attemptSchema = z.object({
  id: z.string(),
  runId: z.string(),
  stepId: z.string(),
  /** Counts the run's attempts from 1. */
  fence: z.int(),
  /** Null while it runs. */
  result: stepResultSchema.nullable(),
  resolution: resolutionSchema.nullable(),
  pid: z.int().nullable(),
  sessionId: z.string().nullable(),
  /** The worktree as the attempt left it. */
  snapshot: z.object({ ref: z.string(), tree: z.string() }).nullable(),
  startedAt: z.string(),
  endedAt: z.string().nullable(),
});
export type Attempt = z.infer<typeof attemptSchema>;

export const latestFact = <Name extends keyof Facts>(attempts: readonly Attempt[], name: Name) =>
  attempts.findLast((attempt) => attempt.result?.facts?.[name] !== undefined)?.result?.facts?.[name] as Facts[Name];

export const latestSnapshot = (attempts: readonly Attempt[]) =>
  attempts.findLast((attempt) => attempt.snapshot)?.snapshot ?? null;

export const interruption = {
  kind: "wait",
  problem: { code: "interrupted", message: "The step was cut short. Its work so far is kept.", remedy: "" },
} satisfies StepResult;
