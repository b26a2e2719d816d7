import { z } from "zod";
import type { Settings } from "../settings/settings.ts";
import { edgesOf, END, type Loop, START, type Step } from "./loop.ts";
import { architectPrompt, investigatorPrompt } from "./prompts/architect.ts";
import { developerPrompt } from "./prompts/developer.ts";
import { fixerPrompt } from "./prompts/fixer.ts";
import { reviewerPrompt } from "./prompts/reviewer.ts";

const step = (id: string, kind: string, config: Step["config"] = {}, maxVisits?: number): Step => ({
  id,
  kind,
  config,
  maxVisits,
});

const reportSchema = (outcomes: [string, ...string[]]) =>
  z.toJSONSchema(
    z.object({
      outcome: z.enum(outcomes).describe("done: all is finished. blocked: only a person can unblock the work."),
      summary: z.string().describe("What you changed and why, what you ran, and where you departed from the plan."),
      remaining: z.array(z.string()).optional().describe("What is still to do."),
      question: z.string().optional().describe("When blocked: what you need from a person."),
    }),
    { io: "input" },
  );

/** What both loops are built around: whatever changes the tree sends it through the checks again. */
function skeleton({ teardown }: Settings, id: string, steps: Step[], routes: Parameters<typeof edgesOf>[0]): Loop {
  return {
    id,
    steps: [
      step("prepare", START),
      ...steps,
      step("verify", "verify"),
      step("commit", "commit"),
      step("done", END, { outcome: "success" }),
      step("nothing", END, { outcome: "failure" }),
      ...(teardown.length > 0 ? [step("teardown", "teardown")] : []),
    ],
    edges: edgesOf({
      ...routes,
      fixer: { done: "verify" },
      verify: { passed: "commit", failed: "fixer", no_changes: "nothing" },
      commit: { changed: "verify", rejected: "fixer", ...routes.commit },
    }),
    finally: teardown.length > 0 ? "teardown" : undefined,
  };
}

const developer = { role: "developer", prompt: developerPrompt, session: "work" };
const fixer = { role: "fixer", prompt: fixerPrompt, session: "work" };

const freestyle = (settings: Settings) =>
  skeleton(
    settings,
    "freestyle",
    [step("developer", "agent", developer), step("fixer", "agent", fixer, settings.maxAttempts)],
    { prepare: { ready: "developer" }, developer: { done: "verify" }, commit: { committed: "done" } },
  );

/** The commit comes before the review, so that the reviewer reads what the user's hooks have already formatted and accepted. */
function implement(settings: Settings) {
  const { maxAttempts, onLowConfidence, approvalBeforeArchive, review } = settings;
  const asks = onLowConfidence === "ask";
  const architect = (prompt: string) => ({ role: "architect", prompt, session: "plan" });
  return skeleton(
    settings,
    "implement",
    [
      step("architect", "plan", architect(architectPrompt)),
      step("investigate", "plan", architect(investigatorPrompt)),
      ...(asks ? [step("question", "gate", { ask: "question" })] : []),
      step("developer", "agent", { ...developer, reply: reportSchema(["done", "incomplete", "blocked"]) }, maxAttempts),
      step("fixer", "agent", { ...fixer, reply: reportSchema(["done", "blocked"]) }, maxAttempts),
      step("reviewer", "review", { role: "reviewer", prompt: reviewerPrompt, thresholds: review }),
      step("approval", "gate", { ask: "approval" }),
      step("archive", "archive"),
    ],
    {
      prepare: { ready: "architect" },
      architect: { planned: "developer", unsure: "investigate" },
      investigate: { planned: "developer", unsure: asks ? "question" : "developer" },
      ...(asks && { question: { answered: "architect" } }),
      developer: { done: "verify", incomplete: "developer" },
      commit: { committed: "reviewer" },
      reviewer: { approved: approvalBeforeArchive ? "approval" : "archive", exception: "approval", rejected: "fixer" },
      approval: { approved: "archive", rejected: "fixer" },
      archive: { done: "done", changed: "verify", failed: "fixer" },
    },
  );
}

/** Each makes its graph from the settings, so that a frozen graph needs nothing else to be understood. */
export const builtInLoops: ReadonlyMap<string, (settings: Settings) => Loop> = new Map([
  ["implement", implement],
  ["freestyle", freestyle],
]);
