import { z } from "zod";
import { warningSchema } from "../runs/problem.ts";
import { hasEnded, type Run } from "../runs/run.ts";
import { heldSecretsSchema } from "../secrets/finding.ts";
import { settingsLayerSchema } from "../settings/settings.ts";

export const terminalDecisions = ["completed", "merged", "discarded", "superseded"] as const;

export const decisions = [
  "building",
  "on_review",
  "no_changes",
  "pr_draft",
  "pr_ready",
  "pr_closed",
  "pr_failed",
  "implementation_failed",
  ...terminalDecisions,
] as const;
export type Decision = (typeof decisions)[number];

export const isTerminal = (decision: Decision) => terminalDecisions.some((terminal) => terminal === decision);

export const actions = [
  "create-pr",
  "publish",
  "poll-merge",
  "reopen",
  "merge-local",
  "discard",
  "dismiss",
  "acknowledge-no-changes",
  "recover-and-retry",
] as const;
export type Action = (typeof actions)[number];

/** What else a person can do, each through an operation of its own: merging on the forge, and checking out. */
export const otherMoves = ["merge-pr", "checkout"] as const;

/** All that takes a delivery's lease. `deliver` is the push that follows a run. */
export const moves = [...actions, ...otherMoves, "deliver"] as const;
export type Move = (typeof moves)[number];

/** These accept, push, merge or change the user's checkout, so an agent can only ask for them. */
const requestedMoves = [
  "create-pr",
  "publish",
  "reopen",
  "merge-local",
  "acknowledge-no-changes",
  "recover-and-retry",
  "merge-pr",
  "checkout",
] as const satisfies Move[];

/** What an agent has asked a person to do. */
const requestSchema = z.object({
  id: z.string(),
  /** The agent's name. */
  by: z.string(),
  move: z.enum(requestedMoves),
  method: z.enum(["merge", "squash", "rebase"]).optional(),
  whenReady: z.boolean().optional(),
  commit: z.string().nullable(),
  at: z.string(),
});
export type AgentRequest = z.infer<typeof requestSchema>;

export const needsPerson = (move: Move): move is AgentRequest["move"] => requestedMoves.some((one) => one === move);

export const originSchema = z.object({
  originSurface: z.enum(["dashboard", "agent-chat", "cli"]).optional(),
  originConversationId: z
    .string()
    .regex(/^[\w-]{1,64}$/)
    .optional(),
});

/** The commit that a decision acts on. */
const headSchema = z.object({
  commit: z.string(),
  branch: z.string(),
  /** The run whose receipt, or lack of one, speaks for the commit. */
  runId: z.string(),
  specIds: z.array(z.int()),
  /**
   * `unverified`: the project has no checks. `overridden`: a person chose to deliver over failures that the base has too.
   * `pending` and `failed`: of a commit that someone else pushed. `failed` also: with checks that were adopted later.
   */
  proof: z.enum(["verified", "unverified", "overridden", "pending", "failed"]),
});
export type Head = z.infer<typeof headSchema>;

const pullRequestSchema = z.object({
  forge: z.string(),
  repository: z.object({ host: z.string(), path: z.string(), server: z.string().optional() }),
  number: z.int(),
  url: z.string(),
  /** As last seen. */
  failedChecks: z.array(z.string()),
  checks: z.enum(["none", "pending", "passed", "failed"]),
});

export const commentSchema = z.object({
  id: z.string().max(100).optional(),
  source: z.string().max(40).optional(),
  author: z.string().max(100).optional(),
  path: z.string().max(1024).optional(),
  line: z.int().positive().optional(),
  body: z.string().trim().min(1).max(4000),
});
export type Comment = z.infer<typeof commentSchema>;

/** What the watcher remembers of a pull request, across generations and restarts. */
const watchSchema = z.object({
  nextAt: z.string().nullable(),
  /** Failed looks in a row. */
  strikes: z.int(),
  error: z.string().nullable(),
  /** `COMMIT CHECK` for each failure that has had its repair. */
  repaired: z.array(z.string()),
  repairs: z.int(),
  seenComments: z.array(z.string()),
  /** Those that a run has been given. The watcher does not pay for them again. */
  triedComments: z.array(z.string()),
  /** Railyard has asked the forge to merge once the base's rules allow. */
  autoMerge: z.boolean(),
  /** The pull request that has been seen ready for review. If that is a draft, a person has made it one again. */
  published: z.int().nullable().default(null),
  /** From people with write access, and not yet dealt with. */
  openComments: z.array(commentSchema),
});

/** What a delivery goes into. */
export const footingSchema = z.object({ baseBranch: z.string(), stackedOnId: z.string().nullable() });
export type Footing = z.infer<typeof footingSchema>;

/** What has become of the delivery below one in a stack. */
export type Drift = "merged" | "changed" | null;

export const deliverySchema = z.object({
  id: z.string(),
  projectId: z.string(),
  repositoryId: z.string(),
  railIndex: z.int(),
  decision: z.enum(decisions),
  /** Before a terminal decision; for a new generation, that of the delivery that it superseded. */
  priorDecision: z.enum(decisions).nullable(),
  /** Rises with every change, so that snapshots can be ordered and a stale observation dropped. */
  version: z.int(),
  /** The first generation. Revisions, updates and restorations share it. */
  rootId: z.string(),
  generation: z.int(),
  supersedesId: z.string().nullable(),
  restoredFromId: z.string().nullable(),
  stackedOnId: z.string().nullable(),
  /** Empty unless the work spans several repositories. Then the `rootId` of its delivery in each, this one among them. */
  jointRootIds: z.array(z.string()),
  /** It was launched onto a pull request that existed, and only borrows it. */
  continuation: z.boolean(),
  specIds: z.array(z.int()),
  baseBranch: z.string(),
  /** Where its changes begin. */
  baseCommit: z.string(),
  head: headSchema.nullable(),
  /** The branch on the remote. `commit` is what that was last known to hold. */
  remote: z.object({ name: z.string().nullable(), branch: z.string(), commit: z.string().nullable() }),
  pullRequest: pullRequestSchema.nullable(),
  /** Why the last push, merge or verification did not work. `blocked` means that a plain retry cannot help. */
  failure: z
    .object({ code: z.string(), message: z.string(), blocked: z.boolean(), secrets: heldSecretsSchema.optional() })
    .nullable(),
  /** Also the outbox: an outside effect is recorded here before it is attempted, and taken up again after a restart. */
  lease: z.object({ move: z.enum(moves), token: z.string() }).nullable(),
  /** Gone once it is answered, or when the decision, the commit or the base changes. */
  request: requestSchema.nullable(),
  /** Worktrees or branches are due to be looked at. */
  untidy: z.boolean(),
  warnings: z.array(warningSchema),
  /** The launch's flags, which later generations start from. */
  flags: settingsLayerSchema,
  watch: watchSchema,
  origin: originSchema,
  createdAt: z.string(),
  updatedAt: z.string(),
});
export type Delivery = z.infer<typeof deliverySchema>;

/** Its runs have ended, and the host has yet to push or tidy. */
export const isSettling = ({ lease, untidy }: Pick<Delivery, "lease" | "untidy">) =>
  untidy || lease?.move === "deliver";

export const implementationOutcomes = ["running", "succeeded", "partially_succeeded", "failed"] as const;

export function implementationOutcome(runs: readonly Pick<Run, "status">[]): (typeof implementationOutcomes)[number] {
  if (!runs.every(hasEnded)) return "running";
  const succeeded = runs.filter((run) => run.status === "succeeded").length;
  if (succeeded === runs.length) return "succeeded";
  return succeeded === 0 ? "failed" : "partially_succeeded";
}
