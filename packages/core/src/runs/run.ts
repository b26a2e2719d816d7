import { z } from "zod";
import { shareSchema } from "../joint/member.ts";
import { priorities } from "../specs/spec.ts";
import { problemSchema, warningSchema } from "./problem.ts";

export const runStatuses = ["queued", "running", "waiting", "succeeded", "failed", "cancelled"] as const;
export const unfinishedStatuses = ["queued", "running", "waiting"] as const;

export const runSchema = z.object({
  id: z.string(),
  projectId: z.string(),
  deliveryId: z.string(),
  repositoryId: z.string(),
  /** Empty unless it spans several repositories. Its commits and trees are then joint ids, in this order. */
  shares: z.array(shareSchema),
  /**
   * A `proof` run only verifies a commit that no run made: a merge, or someone else's push. A `branch` is a part of another
   * run: one of its parallel branches, or a candidate of its race.
   */
  purpose: z.enum(["work", "proof", "branch"]),
  parentId: z.string().nullable(),
  /** Its name among the parts, and the parent's attempt that split. */
  part: z.object({ name: z.string(), attempt: z.int() }).nullable(),
  specIds: z.array(z.int()),
  title: z.string(),
  priority: z.enum(priorities),
  loop: z.string(),
  profile: z.string().nullable(),
  provider: z.string(),
  status: z.enum(runStatuses),
  /** Set while it waits or is held back, and once it has failed or been cancelled. */
  problem: problemSchema.nullable(),
  /** When a waiting run goes on by itself. Null if it waits for a person. */
  resumeAt: z.string().nullable(),
  /** Left out of lists until it moves again. */
  dismissed: z.boolean(),
  /** The number of the only attempt whose reports are accepted. */
  fence: z.int(),
  cancelRequested: z.boolean(),
  /** Since when a person has its worktree. Nothing else acts on the run or on its delivery meanwhile. */
  takenOverAt: z.string().nullable(),
  slot: z.int(),
  maxMicroUsd: z.int().nullable(),
  maxTokens: z.int().nullable(),
  /** For all its calls together. */
  maxMinutes: z.number().nullable(),
  /** The names that it takes from whoever launches or resumes it. */
  variables: z.array(z.string()),
  baseBranch: z.string(),
  baseCommit: z.string(),
  /** For an update, the commit of the base that it merges in. */
  newBase: z.string().nullable(),
  branch: z.string().nullable(),
  hasBranch: z.boolean(),
  /** The worker that has its worktree. Null on the coordinator, and while it waits for one. */
  worker: z.string().nullable(),
  /** Null until the worktree exists, and once it has been removed. */
  worktree: z.string().nullable(),
  /** Set only by a success. */
  commit: z.string().nullable(),
  verifiedTree: z.string().nullable(),
  /** It succeeded over failures that the base has too, by a person's choice. */
  overridden: z.boolean(),
  warnings: z.array(warningSchema),
  createdAt: z.string(),
  endedAt: z.string().nullable(),
});
export type Run = z.infer<typeof runSchema>;

export const hasEnded = ({ status }: Pick<Run, "status">) => !unfinishedStatuses.some((open) => open === status);

/** It needs no worker now: it has ended, or waits for a person. */
export const isAtRest = ({ status }: Pick<Run, "status">) => status !== "queued" && status !== "running";
