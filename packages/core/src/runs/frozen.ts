import { z } from "zod";
import { attachmentSchema } from "../attachments/attachment.ts";
import { footingSchema } from "../delivery/delivery.ts";
import { memberSchema } from "../joint/member.ts";
import { loopSchema } from "../loops/loop.ts";
import { frozenProfileSchema } from "../profiles/profile.ts";
import { repositorySchema } from "../projects/project.ts";
import { castSchema } from "../providers/cast.ts";
import { sandboxStateSchema } from "../sandbox/sandbox.ts";
import { variablesSchema } from "../settings/environment.ts";
import { settingsSchema } from "../settings/settings.ts";
import { addendumSchema } from "../specs/addendum.ts";
import { specSchema } from "../specs/spec.ts";
import { failureSchema } from "../verification/old-failures.ts";
import { factsSchema } from "./attempt.ts";
import { briefSchema } from "./brief.ts";

/** Raised when the engine can no longer run what an earlier one froze. */
export const ENGINE_FORMAT = 1;

/** All that a run is decided and executed from. Nothing changes it after the launch. */
export const frozenSchema = z.object({
  format: z.int(),
  /** Several only for a later generation of a delivery that has several, and none for a loop that takes none. */
  specs: z.array(specSchema),
  addenda: z.array(addendumSchema),
  attachments: z.array(attachmentSchema),
  brief: briefSchema,
  /** For an update: its base commit stands in for a merge of these parents. */
  merge: z
    .object({
      parents: z.array(z.string()),
      conflicts: z.array(z.string()),
      /** For a replay: the commit whose place it takes. */
      replaces: z.string().optional(),
      /** For a stack: where the delivery then stands. */
      onto: footingSchema.optional(),
    })
    .nullable(),
  /** For a part: the run of the launch, and the files and the facts that it starts from. */
  fork: z.object({ rootId: z.string(), tree: z.string(), facts: factsSchema, isCandidate: z.boolean() }).nullable(),
  /** For a proof: the tree that has to pass. */
  proves: z.string().nullable(),
  /** For a revision: where the whole change begins. */
  reviewFrom: z.string().nullable(),
  /** Failures that a person has accepted in the work that it continues. */
  excused: z.array(failureSchema),
  commitMessage: z.string(),
  conventional: z.boolean(),
  /** With its prompts. */
  loop: loopSchema,
  settings: settingsSchema,
  cast: castSchema,
  profile: frozenProfileSchema.nullable(),
  /** Its steps are done by workers, each of which finds its own sandbox and has its own logins. */
  onWorkers: z.boolean(),
  sandbox: sandboxStateSchema,
  repository: repositorySchema,
  /** Empty unless it spans several repositories. */
  members: z.array(memberSchema),
  /** The OpenSpec change that holds the plan, where the repository uses OpenSpec. */
  change: z.string().nullable(),
  /** The caller's variables that are no secret. */
  env: variablesSchema,
  /** Salted hashes of those that decide who pays or what the checks see. Their values are held in memory. */
  secrets: z.record(z.string(), z.string()),
});
export type Frozen = z.infer<typeof frozenSchema>;
