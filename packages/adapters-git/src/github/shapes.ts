import type { PullRequest, PullRequestCheck } from "@railyard/kernel/plugin";
import { z } from "zod";

const text = z.string().nullish();

/** A check run, or a commit status, which has other names for the same things. */
const checkSchema = z
  .object({ name: text, context: text, status: text, conclusion: text, state: text, detailsUrl: text, targetUrl: text })
  .transform((check): PullRequestCheck => {
    const result = check.state || (check.status === "COMPLETED" ? check.conclusion : "PENDING") || "";
    // A cancelled check has no verdict, and nothing in it to repair.
    const undecided = ["PENDING", "EXPECTED", "CANCELLED", "STALE", "ACTION_REQUIRED"].includes(result);
    return {
      name: check.name || check.context || "check",
      state: ["SUCCESS", "NEUTRAL", "SKIPPED"].includes(result) ? "passed" : undecided ? "pending" : "failed",
      url: check.detailsUrl || check.targetUrl || null,
    };
  });

const fields = z.object({
  number: z.int(),
  url: z.string(),
  state: z.enum(["OPEN", "CLOSED", "MERGED"]),
  isDraft: z.boolean(),
  body: z.string(),
  baseRefName: z.string(),
  headRefName: z.string(),
  headRefOid: z.string().regex(/^[0-9a-f]+$/),
  headRepository: z.object({ name: z.string() }).nullable(),
  headRepositoryOwner: z.object({ login: text }).nullable(),
  statusCheckRollup: z.array(checkSchema).nullish(),
});

export const PULL_REQUEST_FIELDS = Object.keys(fields.shape);

export const pullRequestSchema = fields.transform((pr): PullRequest => ({
  number: pr.number,
  url: pr.url,
  state: pr.state === "OPEN" ? "open" : pr.state === "MERGED" ? "merged" : "closed",
  draft: pr.isDraft,
  body: pr.body,
  baseBranch: pr.baseRefName,
  headBranch: pr.headRefName,
  headCommit: pr.headRefOid,
  headRepository: pr.headRepository?.name ? `${pr.headRepositoryOwner?.login}/${pr.headRepository.name}` : null,
  checks: pr.statusCheckRollup ?? [],
}));

export const mergeRulesSchema = z.object({
  mergeCommitAllowed: z.boolean(),
  squashMergeAllowed: z.boolean(),
  rebaseMergeAllowed: z.boolean(),
  viewerDefaultMergeMethod: z.string(),
});

/** A review, or a comment on a line. */
export const remarkSchema = z.object({
  id: z.number(),
  user: z.object({ login: z.string() }).nullable(),
  body: text,
  state: text,
  path: text,
  line: z.int().nullish(),
  original_line: z.int().nullish(),
});
