import { z } from "zod";
import type { Settings } from "../settings/settings.ts";
import { withTeardown } from "./closing.ts";
import { edgesOf, END, type Loop, START, type Step, step } from "./loop.ts";
import { architectPrompt, investigatorPrompt } from "./prompts/architect.ts";
import { developerPrompt } from "./prompts/developer.ts";
import { fixerPrompt } from "./prompts/fixer.ts";
import { resolverPrompt } from "./prompts/resolver.ts";
import { reviewerPrompt } from "./prompts/reviewer.ts";
import { reviserPrompt } from "./prompts/reviser.ts";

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

type Routes = Parameters<typeof edgesOf>[0];

/** What every loop has: a start, the checks, the two ends, and tear-down where the project has any. */
const frame = (settings: Settings, id: string, steps: Step[], routes: Routes): Loop =>
  withTeardown(
    {
      id,
      steps: [
        step("prepare", START),
        ...steps,
        step("verify", "verify"),
        step("done", END, { outcome: "success" }),
        step("nothing", END, { outcome: "failure" }),
      ],
      edges: edgesOf(routes),
    },
    settings,
  );

/** What every loop that writes is built around: whatever changes the tree sends it through the checks again. */
const skeleton = (settings: Settings, id: string, steps: Step[], routes: Routes) =>
  frame(settings, id, [...steps, step("commit", "commit")], {
    ...routes,
    fixer: { done: "verify" },
    verify: { passed: "commit", failed: "fixer", no_changes: "nothing" },
    commit: { changed: "verify", rejected: "fixer", ...routes.commit },
  });

const developer = { role: "developer", prompt: developerPrompt, session: "work" };
const fixer = { role: "fixer", like: "developer", prompt: fixerPrompt, session: "work" };

const plainFixer = ({ maxAttempts }: Settings) => step("fixer", "agent", fixer, maxAttempts);

const reviewSteps = ({ review }: Settings) => [
  step("reviewer", "review", { role: "reviewer", prompt: reviewerPrompt, thresholds: review }),
  step("approval", "gate", { ask: "approval" }),
  step("archive", "archive"),
];

const reviewRoutes = ({ approvalBeforeArchive }: Settings) => ({
  reviewer: { approved: approvalBeforeArchive ? "approval" : "archive", exception: "approval", rejected: "fixer" },
  approval: { approved: "archive", rejected: "fixer" },
  archive: { done: "done", changed: "verify", failed: "fixer" },
});

const freestyle = (settings: Settings) =>
  skeleton(settings, "freestyle", [step("developer", "agent", developer), plainFixer(settings)], {
    prepare: { ready: "developer" },
    developer: { done: "verify" },
    commit: { committed: "done" },
  });

/** The commit comes before the review, so that the reviewer reads what the user's hooks have already formatted and accepted. */
function implement(settings: Settings) {
  const { maxAttempts, onLowConfidence } = settings;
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
      ...reviewSteps(settings),
    ],
    {
      prepare: { ready: "architect" },
      architect: { planned: "developer", unsure: "investigate" },
      investigate: { planned: "developer", unsure: asks ? "question" : "developer" },
      ...(asks && { question: { answered: "architect" } }),
      developer: { done: "verify", incomplete: "developer" },
      commit: { committed: "reviewer" },
      ...reviewRoutes(settings),
    },
  );
}

/** One pass through OpenSpec, with no reviewer and no fixer: any failure stops it. */
const quickOpenSpec = (settings: Settings) =>
  frame(
    settings,
    "quick-openspec",
    [
      step("architect", "plan", { role: "architect", prompt: architectPrompt }),
      step("developer", "agent", { ...developer, reply: reportSchema(["done", "incomplete", "blocked"]) }, 3),
      step("validate", "openspec"),
      step("commit", "commit"),
      step("archive", "archive"),
    ],
    {
      prepare: { ready: "architect" },
      architect: { planned: "developer", unsure: "developer" },
      developer: { done: "validate", incomplete: "developer" },
      validate: { valid: "verify", invalid: "nothing" },
      verify: { passed: "commit", failed: "nothing", no_changes: "nothing" },
      commit: { committed: "archive", changed: "verify", rejected: "nothing" },
      archive: { done: "done", changed: "verify", failed: "nothing" },
    },
  );

/** A revision is reviewed if the work that it revises was. Without a reviser, a person has made the changes. */
export const revisionLoop = (settings: Settings, reviewed: boolean, hasReviser = true) =>
  skeleton(
    settings,
    "revision",
    [
      ...(hasReviser ? [step("developer", "agent", { ...developer, prompt: reviserPrompt })] : []),
      plainFixer(settings),
      ...(reviewed ? reviewSteps(settings) : []),
    ],
    {
      prepare: { ready: hasReviser ? "developer" : "verify" },
      ...(hasReviser && { developer: { done: "verify" } }),
      commit: { committed: reviewed ? "reviewer" : "done" },
      ...(reviewed && reviewRoutes(settings)),
    },
  );

/** Starts from a merge. An agent is called only for a conflict or a failing check. */
export const updateLoop = (settings: Settings) =>
  skeleton(
    settings,
    "update",
    [
      step("conflicts", "conflicts"),
      step(
        "resolver",
        "agent",
        { role: "resolver", like: "developer", prompt: resolverPrompt, session: "work" },
        settings.maxAttempts,
      ),
      plainFixer(settings),
    ],
    {
      prepare: { ready: "conflicts" },
      conflicts: { clean: "verify", conflicted: "resolver" },
      resolver: { done: "conflicts" },
      commit: { committed: "done" },
    },
  );

/** Set-up and checks on one commit, with no agent. */
export const proofLoop = (settings: Settings) =>
  frame(settings, "proof", [], {
    prepare: { ready: "verify" },
    verify: { passed: "done", failed: "nothing", no_changes: "nothing" },
  });

/** Those that a launch can name. Each makes its graph from the settings, so that a frozen graph needs nothing else to be understood. */
export const builtInLoops: ReadonlyMap<string, (settings: Settings) => Loop> = new Map([
  ["implement", implement],
  ["freestyle", freestyle],
  ["quick-openspec", quickOpenSpec],
]);

export const builtInNames: Record<string, { name: string; description: string }> = {
  implement: { name: "Implement", description: "Plan, build, verify and review, with a fixer for what fails." },
  freestyle: { name: "Freestyle", description: "Build and verify, with a fixer for what fails." },
  "quick-openspec": {
    name: "Quick OpenSpec",
    description: "Write an OpenSpec change, build it, validate it, verify and archive. Any failure stops it.",
  },
};

/** Those of the built-in loops, and the words that routes take for them. */
export const reservedLoopIds = [
  ...builtInLoops.keys(),
  "revision",
  "update",
  "proof",
  "loop",
  "batch-implement",
  "ultracode",
];
