import { z } from "zod";
import { runStatuses } from "../runs/run.ts";
import { causes, recommendations } from "./policy.ts";

/** Whether a result still holds for the files as they stand. Null if they cannot be looked at. */
const validity = z.object({ valid: z.boolean().nullable(), reason: z.string() });

export const diagnosisSchema = z
  .object({
    runId: z.string(),
    status: z.enum(runStatuses),
    recommendation: z.enum(recommendations),
    reason: z.string(),
    command: z.string(),
    cause: z.enum(causes).nullable(),
    /** What the run itself says of why it stopped. */
    message: z.string().nullable(),
    scope: z.object({
      available: z.boolean(),
      repositoryId: z.string(),
      worktree: z.string().nullable(),
      branch: z.string().nullable(),
      snapshot: z.string().nullable(),
      /** Changed since the run's last step, by hand or by a repair. */
      editedFiles: z.array(z.string()),
    }),
    completedSteps: z.array(z.string()),
    /** The last eight attempts that failed or were cut short, oldest first. */
    failures: z.array(
      z.object({
        attempt: z.int(),
        stepId: z.string(),
        code: z.string(),
        error: z.string(),
        endedAt: z.string().nullable(),
      }),
    ),
    repeatFailureCount: z.int().nullable(),
    evidence: z.object({ checks: validity, review: validity }),
    /** The step that a resume would begin with. */
    resumePhase: z.string().nullable(),
  })
  .meta({ id: "Diagnosis" });
export type Diagnosis = z.infer<typeof diagnosisSchema>;
