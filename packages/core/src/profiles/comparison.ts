import { z } from "zod";
import { costSchema, totalCost } from "../pricing/cost.ts";
import { callsWithParts } from "../runs/family.ts";
import type { Run } from "../runs/run.ts";
import type { Reader } from "../storage/store.ts";

export const standingSchema = z.object({
  /** Null for the runs that had none. */
  profile: z.string().nullable(),
  succeeded: z.int(),
  failed: z.int(),
  cancelled: z.int(),
  /** From 0 to 1, of those that succeeded or failed. */
  successRate: z.number().nullable(),
  /** The time in steps, without queues and waits, of those that succeeded or failed. */
  medianMs: z.int().nullable(),
  /** Of all its runs, with calls on a subscription at the API's prices. */
  cost: costSchema,
  /** That cost over its successes. */
  costPerSuccess: costSchema.nullable(),
});
export type Standing = z.infer<typeof standingSchema>;

function median(values: readonly number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return low === undefined || high === undefined ? null : Math.round((low + high) / 2);
}

/** The parts of one split work side by side, so the slowest counts. */
function workingMs(reader: Reader, { id }: Run): number {
  const parts = reader.runs.parts(id);
  return reader.attempts.of(id).reduce((sum, { fence, startedAt, endedAt }) => {
    const split = parts.filter(({ part }) => part?.attempt === fence).map((part) => workingMs(reader, part));
    return sum + Date.parse(endedAt ?? startedAt) - Date.parse(startedAt) + Math.max(0, ...split);
  }, 0);
}

/** A row for each profile among these runs, which have ended. The most successful comes first. */
export function compareRuns(reader: Reader, runs: readonly Run[]): Standing[] {
  const standings = [...new Set(runs.map(({ profile }) => profile))].map((profile): Standing => {
    const own = runs.filter((run) => run.profile === profile);
    const judged = own.filter(({ status }) => status !== "cancelled");
    const succeeded = judged.filter(({ status }) => status === "succeeded").length;
    const cost = totalCost(own.flatMap((run) => callsWithParts(reader, run)));
    return {
      profile,
      succeeded,
      failed: judged.length - succeeded,
      cancelled: own.length - judged.length,
      successRate: judged.length > 0 ? succeeded / judged.length : null,
      medianMs: median(judged.map((run) => workingMs(reader, run))),
      cost,
      costPerSuccess:
        succeeded > 0 ? { ...cost, usd: cost.usd && Math.round((cost.usd * 1e6) / succeeded) / 1e6 } : null,
    };
  });
  return standings.toSorted((a, b) => (b.successRate ?? -1) - (a.successRate ?? -1) || b.succeeded - a.succeeded);
}
