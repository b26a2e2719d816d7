import { criteriaFor } from "../runs/brief.ts";
import { count } from "../text/clip.ts";
import { digest } from "../text/digest.ts";
import { bullets } from "../text/markdown.ts";
import { judgeReview, reviewDefects, reviewSchema, thresholdsInputSchema } from "../verification/review.ts";
import { answersIn } from "./briefing.ts";
import { currentCode } from "./code.ts";
import { defineStepKind, outcome, type Outlook } from "./context.ts";
import { consult, speakerSchema, speaking } from "./conversation.ts";

export function reviewOf(
  { step, history, forced, messageCount }: Pick<Outlook, "step" | "history" | "forced" | "messageCount">,
  fingerprint: string,
) {
  // A note that came with an approval asks for no change.
  const input = digest([step.id, fingerprint, answersIn(history.filter((one) => !one.resolution?.approved))]);
  const reviews = forced ? [] : history.map(({ result }) => result?.facts?.review);
  return {
    input,
    earlier: reviews.findLast((review) => review?.input === input && (review.messages ?? 0) === messageCount),
  };
}

/** A review is bound to the code that it read: the same code, with the same answers and messages, is never paid for twice. */
export const reviewStep = defineStepKind({
  config: speakerSchema.extend({
    role: speakerSchema.shape.role.default("reviewer"),
    thresholds: thresholdsInputSchema.default({}),
  }),
  ...speaking,
  outcomes: () => ["approved", "rejected", "exception"],
  pool: "agents",
  writes: true,
  paid: true,
  forecast({ files, ...outlook }, { thresholds }) {
    const earlier = files && reviewOf(outlook, files.fingerprint).earlier;
    if (!earlier) return {};
    return { outcome: judgeReview(earlier.reply, thresholds).outcome, reuses: "This code has been reviewed." };
  },
  async execute(context, settings) {
    const { job, report } = context;
    const criteria = criteriaFor(job.frozen);
    const { fingerprint } = await currentCode(context);
    const messageCount = (await report.steering()).messages.length;
    const { input, earlier } = reviewOf({ ...job, forced: context.forced, messageCount }, fingerprint);
    const reply = earlier?.reply ?? (await consult(context, settings, reviewSchema, (r) => reviewDefects(r, criteria)));

    const verdict = judgeReview(reply, settings.thresholds);
    const review = {
      input,
      code: fingerprint,
      reply,
      messages: (await report.steering()).messages.filter(({ read }) => read).length,
    };
    const again = earlier ? "The code is unchanged since its review. " : "";
    if (verdict.outcome === "rejected") {
      const message = `The review did not pass:\n\n${bullets(verdict.objections)}`;
      const problem = {
        code: "review_rejected",
        message,
        remedy: "Fix that in the worktree, or leave it to the fixer",
      };
      const feedback = `${message}\n\nThe reviewer's summary: ${reply.summary}`;
      const summary = `${again}${count(verdict.objections.length, "objection")}: ${verdict.objections[0]}`;
      return outcome("rejected", summary, { review, feedback }, problem);
    }

    const exceptions = reply.acceptance
      .filter(({ status }) => status === "exception")
      .map(
        ({ criterionId, exception }) =>
          `${criterionId} is not met as written: ${exception?.reason} Impact: ${exception?.impact}`,
      );
    for (const message of exceptions) await report.warn({ code: "acceptance_exception", message });
    const summary = `${again}${criteria.length - exceptions.length} of ${criteria.length} criteria met, score ${reply.score}`;
    return outcome(verdict.outcome, summary, { review, question: exceptions.join("\n") });
  },
});
