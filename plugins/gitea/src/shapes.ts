import type { PullRequest } from "railyard/plugin";
import { z } from "zod";

/** A draft is a pull request whose title begins so. */
export const DRAFT = /^(?:\s*(?:WIP:|\[WIP\]))+\s*/i;

export const userSchema = z.object({ login: z.string() });

export const pullSchema = z.object({
  number: z.int(),
  html_url: z.string(),
  state: z.enum(["open", "closed"]),
  merged: z.boolean(),
  draft: z.boolean().optional(),
  title: z.string(),
  body: z.string().nullish(),
  base: z.object({ label: z.string() }),
  head: z.object({ label: z.string(), sha: z.string(), repo: z.object({ full_name: z.string() }).nullish() }),
});

export const toPullRequest = (pull: z.infer<typeof pullSchema>): PullRequest => ({
  number: pull.number,
  url: pull.html_url,
  state: pull.merged ? "merged" : pull.state,
  draft: pull.draft ?? DRAFT.test(pull.title),
  body: pull.body ?? "",
  baseBranch: pull.base.label,
  // Unlike `ref`, the label outlasts the branch.
  headBranch: pull.head.label.replace(/^.*:/, ""),
  headCommit: pull.head.sha,
  headRepository: pull.head.repo?.full_name ?? null,
  checks: [],
});
