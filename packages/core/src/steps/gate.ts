import { z } from "zod";
import { latestFact, type StepResult } from "../runs/attempt.ts";
import { waitFor } from "../runs/problem.ts";
import { paragraphs } from "../text/markdown.ts";
import { codeIn } from "./code.ts";
import { defineStepKind, outcome, type StepContext } from "./context.ts";

function question({ job, retried }: StepContext): StepResult {
  const answer = retried?.resolution?.answer;
  if (answer) return outcome("answered", answer);
  throw waitFor("question", latestFact(job.history, "question") || "How should the work go on?");
}

/** An approval holds for the code that the person was shown, and for no other. */
async function approval(context: StepContext): Promise<StepResult> {
  const { job, workspace, retried } = context;
  const { approved, answer } = retried?.resolution ?? {};
  if (approved) return outcome("approved", "Approved", { approvedCode: retried?.result?.facts?.offeredCode });
  if (answer)
    return outcome("rejected", answer, { feedback: `The spec's author did not approve the change: ${answer}` });

  const { fingerprint } = await codeIn(context, (await workspace.inspect()).tree);
  if (!context.forced && latestFact(job.history, "approvedCode") === fingerprint)
    return outcome("approved", "This code is approved");
  const message = paragraphs(
    `The change on ${job.run.branch} needs your approval.`,
    latestFact(job.history, "question"),
  );
  return { kind: "wait", problem: waitFor("approval", message).problem, facts: { offeredCode: fingerprint } };
}

/** Waits for a person. It holds no process and no slot meanwhile. */
export const gateStep = defineStepKind({
  config: z.strictObject({ ask: z.enum(["question", "approval"]) }),
  outcomes: ({ ask }) => (ask === "question" ? ["answered"] : ["approved", "rejected"]),
  writes: false,
  forecast({ retried, files, forced, history }, { ask }) {
    const { approved, answer } = retried?.resolution ?? {};
    if (ask === "question") return answer ? {} : { waits: "It needs an answer." };
    if (approved || answer) return { outcome: approved ? "approved" : "rejected" };
    return !forced && files && latestFact(history, "approvedCode") === files.fingerprint
      ? { reuses: "This code is approved." }
      : { waits: "This code needs an approval." };
  },
  execute: async (context, { ask }) => (ask === "question" ? question(context) : approval(context)),
});
