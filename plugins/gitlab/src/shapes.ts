import { z } from "zod";

/** The route of a project, by its id or its path with all its groups. */
export const projectAt = (idOrPath: number | string) => `projects/${encodeURIComponent(idOrPath)}`;

export const projectSchema = z.object({
  id: z.int(),
  path_with_namespace: z.string(),
  merge_method: z.string().optional(),
  squash_option: z.string().optional(),
  merge_trains_enabled: z.boolean().nullish(),
});

export const mergeRequestSchema = z.object({
  iid: z.int(),
  web_url: z.string(),
  state: z.enum(["opened", "closed", "locked", "merged"]),
  draft: z.boolean(),
  title: z.string(),
  description: z.string().nullable(),
  source_branch: z.string(),
  target_branch: z.string(),
  source_project_id: z.int().nullable(),
  target_project_id: z.int(),
  /** Null until a new one has been prepared. */
  sha: z.string().nullable(),
  squash: z.boolean(),
  detailed_merge_status: z.string(),
  merge_when_pipeline_succeeds: z.boolean(),
  /** Lists leave it out. */
  head_pipeline: z
    .object({ id: z.int(), project_id: z.int(), sha: z.string(), status: z.string(), web_url: z.string() })
    .nullish(),
});
export type MergeRequest = z.infer<typeof mergeRequestSchema>;
