import { acceptedFailures, latestFact } from "../../runs/attempt.ts";
import { strongRepairIn } from "../../runs/strong.ts";
import type { CommandResult } from "../../verification/command.ts";
import { isExcused } from "../../verification/old-failures.ts";
import { fingerprintVariables, isOfWork, type NewReceipt } from "../../verification/receipt.ts";
import type { StepContext } from "../context.ts";

/** One attempt at verifying, with what it has gathered so far. */
export function inquiryOf(context: StepContext) {
  const { job, report } = context;
  const { frozen, run } = job;
  const variables = fingerprintVariables(frozen.settings.variables, job.env, run.id);
  const accepted = acceptedFailures(frozen, job.history);
  const usable = job.receipts.filter((receipt) => JSON.stringify(receipt.variables) === JSON.stringify(variables));
  /** A person who invalidates the step wants nothing reused. */
  const receipts: NewReceipt[] = context.forced ? [] : usable;
  return {
    ...context,
    settings: frozen.settings,
    /** Where the whole change begins. A commit that is only to be proven has nothing to be compared with. */
    base: frozen.proves === null ? (run.newBase ?? frozen.reviewFrom ?? run.baseCommit) : null,
    leftovers: [...(latestFact(job.history, "leftovers") ?? [])],
    receipts,
    async record(kind: NewReceipt["kind"], tree: string, checks: CommandResult[], stable: boolean) {
      const excused = isOfWork({ kind }) && kind !== "quick" && isExcused(checks, tree, accepted);
      const receipt = {
        kind,
        tree,
        variables,
        checks,
        stable,
        excused,
        strongRepair: strongRepairIn(frozen, job.history, [...job.calls, ...job.partCalls]),
      };
      await report.receipt(receipt);
      receipts.push(receipt);
      return receipt;
    },
  };
}

export type Inquiry = ReturnType<typeof inquiryOf>;
