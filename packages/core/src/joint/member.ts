import { z } from "zod";
import { repositorySchema } from "../projects/project.ts";

/** What a run over several repositories has in one of them. */
export const shareSchema = z.object({
  repositoryId: z.string(),
  name: z.string(),
  /** Null if the repository is only there to be read: it has been accepted, or another's commit is being verified. */
  deliveryId: z.string().nullable(),
  baseBranch: z.string(),
  hasBranch: z.boolean(),
  hasChecks: z.boolean(),
});
export type Share = z.infer<typeof shareSchema>;

/** What a launch freezes of each, in the same order. */
export const memberSchema = z.object({
  repository: repositorySchema,
  commitMessage: z.string(),
  conventional: z.boolean(),
  titleTemplate: z.string().nullable(),
});
export type Member = z.infer<typeof memberSchema>;
