import { z } from "zod";
import type { Command } from "../verification/command.ts";

export const MAX_REPAIRS = 100;
export const MAX_REPAIR_OUTPUT_CHARACTERS = 16_000;

export const checkKinds = ["verification", "openspec"] as const;

/** One patch or check in a run's worktree. It is stored before it acts, and while it is pending the run cannot move. */
export const repairSchema = z.object({
  runId: z.string(),
  operationId: z.string(),
  /** A digest of the request, which a replay must match. */
  request: z.string(),
  subject: z.discriminatedUnion("action", [
    z.object({ action: z.literal("patch"), path: z.string(), intendedHash: z.string() }),
    z.object({
      action: z.literal("check"),
      kind: z.enum(checkKinds),
      checkId: z.string().nullable(),
      /** The files that it ran on. */
      tree: z.string(),
      changedPrecondition: z.string().nullable(),
    }),
  ]),
  reason: z.string(),
  status: z.enum(["pending", "applied", "passed", "failed", "interrupted"]),
  output: z.string(),
  createdAt: z.string(),
  endedAt: z.string().nullable(),
});
export type Repair = z.infer<typeof repairSchema>;
export type RepairEnding = Pick<Repair, "status" | "output">;

export const repairViewSchema = repairSchema.omit({ runId: true, request: true }).meta({ id: "Repair" });
export const viewRepair = ({ runId: _runId, request: _request, ...shown }: Repair) => shown;

export const isPending = ({ status }: Repair) => status === "pending";

export const describeRepair = ({ subject }: Pick<Repair, "subject">) =>
  subject.action === "patch" ? `patch ${subject.path}` : `check ${subject.checkId ?? subject.kind}`;

/** Which check to run, as plain data. */
export interface CheckOrder {
  operationId: string;
  /** Without one, OpenSpec validates the plan. */
  command?: Command;
}
