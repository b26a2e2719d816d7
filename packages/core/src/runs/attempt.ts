import { z } from "zod";
import { planSchema } from "../plans/plan.ts";
import { standingSchema } from "../races/standing.ts";
import { secretFindingSchema } from "../secrets/finding.ts";
import { examinationSchema } from "../verification/examination.ts";
import { type Failure, failureSchema } from "../verification/old-failures.ts";
import { reviewSchema } from "../verification/review.ts";
import { problemSchema } from "./problem.ts";

const stepRecordSchema = z.object({
  stepId: z.string(),
  outcome: z.string(),
  summary: z.string(),
  output: z.string(),
  exitCode: z.int().nullable(),
  score: z.number().nullable(),
  visits: z.int(),
  /** `output` is only a part of what was printed. */
  isCut: z.boolean().optional(),
  /** The fingerprint of the code that it reviewed, or had approved. */
  judged: z.object({ what: z.enum(["review", "approval"]), code: z.string() }).optional(),
});
export type StepRecord = z.infer<typeof stepRecordSchema>;

/** What a step leaves for later ones. Kinds find each other's work through these, never by id or role. */
export const factsSchema = z
  .object({
    plan: planSchema,
    question: z.string(),
    /** What a writer says that it did. */
    report: z.string(),
    /** What the next writer must deal with. */
    feedback: z.string(),
    /** Files that checks created, each with what it held. */
    leftovers: z.array(z.object({ path: z.string(), object: z.string() })),
    examination: examinationSchema,
    /** Every check that failed also fails on the base, so a person may choose to deliver over these. */
    excusable: z.array(failureSchema),
    /** Those that passed their check when the run began. */
    mcpServers: z.array(z.string()),
    /** `code` fingerprints the change without its plan's files. */
    commit: z.object({
      id: z.string(),
      tree: z.string(),
      code: z.string(),
      secrets: z.array(secretFindingSchema).optional(),
    }),
    /** Hooks changed the tree that they were given. */
    changedByHooks: z.boolean(),
    /** `input` fingerprints the code that was read and the answers given until then. `messages` counts those that it had. */
    review: z.object({ input: z.string(), code: z.string(), reply: reviewSchema, messages: z.int().optional() }),
    /** Fingerprints of the code that a person was asked to approve, and that they did approve. */
    offeredCode: z.string(),
    approvedCode: z.string(),
    /** What a command printed, or what a decider or a plugin's step said. */
    output: z.string(),
    isCut: z.boolean(),
    exitCode: z.int().nullable(),
    /** Each counts as an iteration. */
    verdict: z.enum(["continue", "stop"]),
    /** The run splits into parts, which start from this tree. */
    fork: z.object({ tree: z.string() }),
    /** Files that hold what a join could not merge. */
    conflicts: z.array(z.string()),
    /** A race's candidates, best first, and the one that was taken. */
    ranking: z.array(standingSchema),
    chosen: z.string(),
    /** Handed between a run and its parts. */
    results: z.array(stepRecordSchema),
    answers: z.array(z.string()),
    allowedOutside: z.array(z.string()),
    /** Changed files that wait for a person's approval, because they are outside the write scope. */
    outsideScope: z.array(z.string()),
    /** The last things that an agent said and did before it was stopped. */
    lastWords: z.array(z.string()),
    /** It was asked to stop, so its interruption says nothing about the step. */
    orderly: z.boolean(),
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
  /** With `until`, the run goes on by itself at that time. */
  z.object({
    kind: z.literal("wait"),
    problem: problemSchema,
    until: z.string().optional(),
    facts: factsSchema.optional(),
  }),
  /** The step is tried again at once. With `alone`, nothing else of its kind of slot runs meanwhile. */
  z.object({
    kind: z.literal("retry"),
    problem: problemSchema,
    alone: z.boolean().optional(),
    facts: factsSchema.optional(),
  }),
  z.object({ kind: z.literal("stop"), problem: problemSchema, facts: factsSchema.optional() }),
]);
export type StepResult = z.infer<typeof stepResultSchema>;

export const outcomeOf = (result: StepResult) => (result.kind === "outcome" ? result.outcome : result.problem.code);

export function statusOf(result: StepResult) {
  if (result.kind === "outcome") return result.problem ? "failed" : "ok";
  return result.kind === "stop" ? "failed" : "waiting";
}

/** The word that the run should go on. The attempt's step is then tried again, and is given this. */
export const resolutionSchema = z.object({
  answer: z.string().optional(),
  approved: z.boolean(),
  /** The candidate of a race that is approved. */
  choice: z.string().optional(),
  /** A person has chosen to deliver over the attempt's excusable failures. */
  excuses: z.boolean().optional(),
  /** The run had failed, so its visit limits start again. */
  renews: z.boolean(),
  /** No person gave it: the wait was over, or the project lets interrupted work continue. */
  automatic: z.boolean().optional(),
  /** The run goes on from this earlier step instead. */
  from: z.string().optional(),
  /** Steps that must not reuse their earlier results. */
  redo: z.array(z.string()).optional(),
});
export type Resolution = z.infer<typeof resolutionSchema>;

/** Something is running whose writes are no part of the work. If the server dies, this says what to clear away. */
export const guardSchema = z.object({ against: z.enum(["reader", "checks", "setup"]), tree: z.string() });
export type Guard = z.infer<typeof guardSchema>;

export const attemptSchema = z.object({
  id: z.string(),
  runId: z.string(),
  stepId: z.string(),
  /** Counts the run's attempts from 1. */
  fence: z.int(),
  /** Null while it runs. */
  result: stepResultSchema.nullable(),
  resolution: resolutionSchema.nullable(),
  /** Null on the coordinator. */
  worker: z.string().nullable(),
  pid: z.int().nullable(),
  sessionId: z.string().nullable(),
  guard: guardSchema.nullable(),
  /** The worktree as the attempt left it. */
  snapshot: z.object({ ref: z.string(), tree: z.string() }).nullable(),
  startedAt: z.string(),
  endedAt: z.string().nullable(),
});
export type Attempt = z.infer<typeof attemptSchema>;

export const latestFact = <Name extends keyof Facts>(attempts: readonly Attempt[], name: Name) =>
  attempts.findLast((attempt) => attempt.result?.facts?.[name] !== undefined)?.result?.facts?.[name] as Facts[Name];

/** The latest review, unless other code than it read has been committed since. */
export function standingReview(attempts: readonly Attempt[]) {
  const review = latestFact(attempts, "review");
  const since = attempts.slice(attempts.findLastIndex(({ result }) => result?.facts?.review));
  const { code = review?.code } = latestFact(since, "commit") ?? {};
  return code === review?.code ? review?.reply : undefined;
}

export const latestSnapshot = (attempts: readonly Attempt[]) =>
  attempts.findLast((attempt) => attempt.snapshot)?.snapshot ?? null;

/** The latest attempts, as far back as they are all of this step, reached no outcome, and no person stepped in. */
export function triesOf<One extends Pick<Attempt, "stepId" | "result" | "resolution">>(
  attempts: readonly One[],
  stepId: string,
) {
  const ends = ({ result, resolution, ...attempt }: One) =>
    attempt.stepId !== stepId || result?.kind === "outcome" || (resolution !== null && !resolution.automatic);
  return attempts.slice(attempts.findLastIndex(ends) + 1);
}

export const isRetriedAlone = (attempts: readonly Attempt[], stepId: string) =>
  triesOf(attempts, stepId).some(({ result }) => result?.kind === "retry" && result.alone === true);

/** The steps that a person has invalidated, and that have reached no outcome since. */
export const stepsToRedo = (attempts: readonly Pick<Attempt, "stepId" | "result" | "resolution">[]) =>
  attempts.flatMap(({ resolution }, index) =>
    (resolution?.redo ?? []).filter(
      (id) => !attempts.slice(index + 1).some(({ stepId, result }) => stepId === id && result?.kind === "outcome"),
    ),
  );

export const interruption = {
  kind: "wait",
  problem: { code: "interrupted", message: "The step was cut short. Its work so far is kept.", remedy: "" },
} satisfies StepResult;

/** The failures that a person has chosen to deliver over: in this run, or in the work that it continues. */
export const acceptedFailures = (frozen: { excused: Failure[] }, attempts: readonly Attempt[]) => [
  ...frozen.excused,
  ...attempts.flatMap(({ result, resolution }) => (resolution?.excuses ? (result?.facts?.excusable ?? []) : [])),
];
