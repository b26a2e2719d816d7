import { END, endConfigSchema, JOIN, PARALLEL, START, type Step } from "../loops/loop.ts";
import { architectPrompt } from "../loops/prompts/architect.ts";
import { reviewerPrompt } from "../loops/prompts/reviewer.ts";
import type { KindShape, OfferedKind } from "../loops/validate.ts";
import type { PluginStep } from "./plugin-step.ts";
import { stepKinds } from "./registry.ts";

const end: KindShape = { config: endConfigSchema, outcomes: () => [] };

const OFFERED: [kind: string, name: string, summary: string, example?: Step["config"]][] = [
  [START, "Start", "Makes the worktree and runs the project's set-up."],
  ["agent", "AI step", "An agent that changes files.", { prompt: "{{cmd:implement}}", session: "work" }],
  ["shell", "Shell", "Runs a command in the worktree.", { run: "npm run lint" }],
  ["verify", "Verify", "Runs the project's checks, and records a receipt."],
  ["decider", "Decider", "An agent reads, and says whether to go round again.", { goal: "The spec is fully met." }],
  [
    "condition",
    "Condition",
    "Compares earlier results, without a model.",
    { tests: [{ value: "run.changedFiles", op: "any-matches", to: "src/**" }] },
  ],
  ["gate", "Gate", "Waits for a person's answer or approval.", { ask: "approval" }],
  [PARALLEL, "Parallel", "Starts branches, each in a worktree of its own.", { branches: ["first", "second"] }],
  [JOIN, "Join", "Waits for the branches, and merges their work."],
  ["plan", "Plan", "An agent reads, and writes a plan.", { role: "architect", prompt: architectPrompt }],
  [
    "review",
    "Review",
    "An agent reads the change, and judges each criterion.",
    { role: "reviewer", prompt: reviewerPrompt },
  ],
  ["commit", "Commit", "Commits files that have passed, with your hooks. A loop without one gets it at its end."],
  ["openspec", "OpenSpec validation", "Validates the run's OpenSpec change strictly."],
  ["archive", "Archive", "Files the plan, in OpenSpec's archive if there is one."],
  [END, "End", "Ends the run. A success still has to pass the checks.", { outcome: "success" }],
];

/** The kinds that a user's loop can have. The others are added by a launch: for a race, an update or tear-down. */
export const offeredKinds = (plugins: readonly PluginStep[]) =>
  new Map<string, OfferedKind>([
    ...OFFERED.map(
      ([kind, name, summary, example = {}]) =>
        [kind, { ...(stepKinds.get(kind) ?? end), name, summary, example }] as const,
    ),
    ...plugins.map(
      ({ id, name, summary, config, outcomes }) =>
        [id, { name, summary, config, outcomes: () => outcomes, fixedOutcomes: outcomes, example: {} }] as const,
    ),
  ]);
