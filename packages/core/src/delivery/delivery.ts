import { z } from "zod";
import { hasEnded, type Run } from "../runs/run.ts";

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

export const originSchema = z.object({
  originSurface: z.enum(["dashboard", "agent-chat", "cli"]).optional(),
  originConversationId: z
    .string()
    .regex(/^[A-Za-z0-9-]{1,64}$/)
    .optional(),
});

export const deliverySchema = z.object({
  id: z.string(),
  projectId: z.string(),
  railIndex: z.int(),
  decision: z.enum(decisions),
  origin: originSchema,
  createdAt: z.string(),
  updatedAt: z.string(),
});
export type Delivery = z.infer<typeof deliverySchema>;

type Unit = Pick<Run, "status" | "problem">;

export const implementationOutcomes = ["running", "succeeded", "partially_succeeded", "failed"] as const;

export function implementationOutcome(runs: readonly Unit[]): (typeof implementationOutcomes)[number] {
  if (!runs.every(hasEnded)) return "running";
  const succeeded = runs.filter((run) => run.status === "succeeded").length;
  if (succeeded === 0) return "failed";
  return succeeded === runs.length ? "succeeded" : "partially_succeeded";
}

/** Where a delivery stands on its runs alone, before anyone has decided on it. */
export function decisionAfter(runs: readonly Unit[]): Decision {
  const outcome = implementationOutcome(runs);
  if (outcome === "running") return "building";
  if (outcome !== "failed") return "on_review";
  return runs.every((run) => run.problem?.code === "no_changes") ? "no_changes" : "implementation_failed";
}
