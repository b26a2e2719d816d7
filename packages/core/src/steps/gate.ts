import { z } from "zod";
import { isStrong, PARALLEL, stepIn } from "../loops/loop.ts";
import { fillTemplate, templateSchema } from "../loops/template.ts";
import { type Attempt, latestFact, type StepResult } from "../runs/attempt.ts";
import { waitFor } from "../runs/problem.ts";
import { isApprovalCarried } from "../runs/strong.ts";
import { paragraphs } from "../text/markdown.ts";
import { valueOf } from "./briefing.ts";
import { currentCode } from "./code.ts";
import { defineStepKind, outcome, type Outlook, type StepContext } from "./context.ts";

const wordsOf = async (context: StepContext, text: string | undefined) =>
  text ? fillTemplate(text, (token) => valueOf(context, token)) : latestFact(context.job.history, "question");

async function question(context: StepContext, text: string | undefined): Promise<StepResult> {
  const answer = context.retried?.resolution?.answer;
  if (answer) return outcome("answered", answer, { output: answer });
  throw waitFor("question", (await wordsOf(context, text)) || "How should the work go on?");
}

/** What these do may be what was approved, whether or not it shows in the code. */
const ACTORS = ["agent", "shell", "plugin", "plan", PARALLEL];

/** The gate's own approvals, unless something has acted on the last of them. The strong repairer inherits it. */
function unspent({ frozen: { loop }, history, step }: Pick<Outlook, "frozen" | "history" | "step">) {
  const passes = ({ stepId, result }: Attempt) =>
    (stepId === step.id && result?.kind === "outcome") || isStrong(stepIn(loop, stepId));
  const since = history.slice(history.findLastIndex(passes) + 1);
  if (since.some(({ stepId }) => ACTORS.includes(stepIn(loop, stepId)?.kind ?? ""))) return [];
  return history.filter(({ stepId, result }) => stepId === step.id || !result?.facts?.approvedCode);
}

/** An approval holds for the code that the person was shown, and for no other. */
async function approval(context: StepContext, text: string | undefined): Promise<StepResult> {
  const { job, retried } = context;
  const { approved, answer } = retried?.resolution ?? {};
  if (approved) return outcome("approved", "Approved", { approvedCode: retried?.result?.facts?.offeredCode });
  if (answer)
    return outcome("rejected", answer, { feedback: `The spec's author did not approve the change: ${answer}` });

  const { fingerprint } = await currentCode(context);
  const own = unspent(job);
  if (!context.forced && latestFact(own, "approvedCode") === fingerprint)
    return outcome("approved", "This code is approved");
  if (!context.forced && isApprovalCarried(job.frozen.loop, own))
    return outcome("approved", "The approval holds for the strong repair");
  const message = paragraphs(`The change on ${job.run.branch} needs your approval.`, await wordsOf(context, text));
  return { kind: "wait", problem: waitFor("approval", message).problem, facts: { offeredCode: fingerprint } };
}

/** Waits for a person. It holds no process and no slot meanwhile. */
export const gateStep = defineStepKind({
  config: z.strictObject({
    ask: z.enum(["question", "approval"]),
    text: templateSchema.optional().describe("What the person is asked."),
  }),
  templates: ["text"],
  outcomes: ({ ask }) => (ask === "question" ? ["answered"] : ["approved", "rejected"]),
  writes: false,
  forecast({ retried, files, forced, ...outlook }, { ask }) {
    const { approved, answer } = retried?.resolution ?? {};
    if (ask === "question") return answer ? {} : { waits: "It needs an answer." };
    if (approved || answer) return { outcome: approved ? "approved" : "rejected" };
    return !forced && files && latestFact(unspent(outlook), "approvedCode") === files.fingerprint
      ? { reuses: "This code is approved." }
      : { waits: "This code needs an approval." };
  },
  execute: (context, { ask, text }) => (ask === "question" ? question : approval)(context, text),
});
