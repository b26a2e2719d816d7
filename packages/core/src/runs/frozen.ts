import { z } from "zod";
import { loopSchema } from "../loops/loop.ts";
import { billings } from "../pricing/call.ts";
import { repositorySchema } from "../projects/project.ts";
import { variablesSchema } from "../settings/environment.ts";
import { settingsSchema } from "../settings/settings.ts";
import { specSchema } from "../specs/spec.ts";

/** Raised when the engine can no longer run what an earlier one froze. */
export const ENGINE_FORMAT = 1;

/** All that a run is decided and executed from. Nothing changes it after the launch. */
export const frozenSchema = z.object({
  format: z.int(),
  spec: specSchema,
  /** With its prompts. */
  loop: loopSchema,
  settings: settingsSchema,
  billing: z.enum(billings),
  repository: repositorySchema,
  /** The OpenSpec change that holds the plan, where the repository uses OpenSpec. */
  change: z.string().nullable(),
  /** The caller's variables that are no secret. */
  env: variablesSchema,
  /** The caller gave other variables too, which are held in memory. */
  hasSecrets: z.boolean(),
});
export type Frozen = z.infer<typeof frozenSchema>;
