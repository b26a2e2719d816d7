import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { oneRun, RUN } from "../runs/operations.ts";
import { runStatuses } from "../runs/run.ts";
import { stepViewSchema } from "../runs/view-schema.ts";
import { variablesSchema } from "../settings/environment.ts";
import { commandSchema } from "../verification/command.ts";
import { repairViewSchema } from "./repair.ts";
import { requestFields } from "./request.ts";

const nextOffset = z.int().nullable();
/** The text is the start of one line that is longer than a page. */
const cut = z.boolean();

const recoverySchema = z.discriminatedUnion("action", [
  z.object({
    action: z.literal("inspect"),
    status: z.enum(runStatuses),
    reason: z.string().nullable(),
    repositories: z.array(z.object({ repositoryId: z.string(), worktree: z.string().nullable() })),
    /** Changed since the run's last step, by hand or by a repair. */
    editedFiles: z.array(z.string()),
    checks: z.array(commandSchema.extend({ checkId: z.string() })),
    attempts: z.array(stepViewSchema),
  }),
  z.object({
    action: z.literal("list_files"),
    entries: z.array(z.object({ path: z.string(), type: z.enum(["file", "folder"]) })),
    nextOffset,
  }),
  z.object({
    action: z.literal("read_file"),
    path: z.string(),
    /** The SHA-256 of the whole file. */
    hash: z.string(),
    text: z.string(),
    startLine: z.int(),
    endLine: z.int(),
    totalLines: z.int(),
    cut,
  }),
  z.object({ action: z.literal("diff"), text: z.string(), cut, nextOffset }),
  z.object({ action: z.literal("history"), repairs: z.array(repairViewSchema), nextOffset }),
  z.object({ action: z.enum(["patch", "check"]), repair: repairViewSchema, replayed: z.boolean() }),
]);
export type Recovery = z.infer<typeof recoverySchema>;

export const repairOperations = {
  recoverRun: defineOperation({
    summary: "Look into the worktree of a run that has stopped, patch a file in it, or run one of its checks",
    tier: "read",
    actionTiers: { patch: "write", check: "destructive" },
    adminFields: ["env"],
    method: "POST",
    path: `${RUN}/recovery`,
    input: z.strictObject({ ...oneRun, ...requestFields, env: variablesSchema.optional() }),
    invalidInput: "invalid_recovery_request",
    output: recoverySchema,
    errors: ["runtime_run_not_found", "runtime_run_active", "runtime_recovery_blocked", "runtime_scope_unavailable"],
  }),
};
