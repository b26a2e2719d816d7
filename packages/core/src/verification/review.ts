import { z } from "zod";
import type { Criterion } from "../specs/spec.ts";

/** The least that a review must score. A project may raise these, never lower them. */
const FLOORS = {
  overall: 70,
  security: 75,
  type_correctness: 60,
  pattern_adherence: 60,
  test_coverage: 60,
  architectural_alignment: 60,
};

const atLeast = (floor: number) => z.number().min(floor).max(100).optional();
export const thresholdsInputSchema = z.strictObject({
  overall: atLeast(FLOORS.overall),
  security: atLeast(FLOORS.security),
  type_correctness: atLeast(FLOORS.type_correctness),
  pattern_adherence: atLeast(FLOORS.pattern_adherence),
  test_coverage: atLeast(FLOORS.test_coverage),
  architectural_alignment: atLeast(FLOORS.architectural_alignment),
});

const score = z.number().min(0).max(100);

export const reviewSchema = z.object({
  approved: z.boolean(),
  summary: z.string(),
  issues: z
    .array(z.object({ file: z.string().optional(), line: z.int().optional(), problem: z.string().min(1) }))
    .describe("Only what must be fixed before merging. Say what goes wrong, and when."),
  score,
  aspects: z.object({
    security: score,
    type_correctness: score,
    pattern_adherence: score,
    test_coverage: score,
    architectural_alignment: score,
  }),
  acceptance: z
    .array(
      z.object({
        criterionId: z.string(),
        status: z.enum(["met", "exception", "blocked", "pending"]),
        evidence: z.string().trim().min(1).describe("The code and the test that show it, or what is missing."),
        exception: z
          .object({ reason: z.string(), impact: z.string(), material: z.boolean() })
          .optional()
          .describe("Required when the status is exception."),
      }),
    )
    .describe("Exactly one entry for each acceptance criterion."),
});
export type Review = z.infer<typeof reviewSchema>;

/** What keeps a reply from being a whole review of these criteria. */
export function reviewDefects({ acceptance }: Review, criteria: readonly Criterion[]) {
  const miscounted = criteria
    .filter(({ id }) => acceptance.filter((entry) => entry.criterionId === id).length !== 1)
    .map(({ id }) => `acceptance needs exactly one entry for ${id}`);
  const malformed = acceptance.flatMap(({ criterionId, status, exception }) => {
    if (!criteria.some(({ id }) => id === criterionId)) return [`${criterionId} is not a criterion of this spec`];
    return status === "exception" && !exception ? [`the exception to ${criterionId} needs its reason and impact`] : [];
  });
  return [...miscounted, ...malformed];
}

export interface Verdict {
  /** `exception`: all is well but for a material exception, which only a person can accept. */
  outcome: "approved" | "rejected" | "exception";
  objections: string[];
}

/** The review gate. The reviewer's own "approved" is necessary, and never enough. */
export function judgeReview(review: Review, raised: z.infer<typeof thresholdsInputSchema>): Verdict {
  const scores = { overall: review.score, ...review.aspects };
  const objections = [
    ...review.issues.map(({ file, line, problem }) =>
      file ? `${file}${line ? `:${line}` : ""}: ${problem}` : problem,
    ),
    ...review.acceptance
      .filter(({ status }) => status === "blocked" || status === "pending")
      .map(({ criterionId, status, evidence }) => `${criterionId} is ${status}: ${evidence}`),
    ...(Object.keys(FLOORS) as (keyof typeof FLOORS)[]).flatMap((aspect) => {
      const needed = Math.max(FLOORS[aspect], raised[aspect] ?? 0);
      return scores[aspect] < needed ? [`The ${aspect} score is ${scores[aspect]}; it must reach ${needed}.`] : [];
    }),
  ];
  if (!review.approved && objections.length === 0) objections.push(`The reviewer did not approve: ${review.summary}`);
  if (objections.length > 0) return { outcome: "rejected", objections };
  const material = review.acceptance.some(({ status, exception }) => status === "exception" && exception?.material);
  return { outcome: material ? "exception" : "approved", objections };
}
