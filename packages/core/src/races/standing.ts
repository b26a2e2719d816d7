import { z } from "zod";
import { costSchema } from "../pricing/cost.ts";
import { warningSchema } from "../runs/problem.ts";
import { checkSummarySchema } from "../verification/command.ts";

/** What the host has measured of one candidate. */
export const standingSchema = z.object({
  name: z.string(),
  runId: z.string(),
  provider: z.string(),
  model: z.string().nullable(),
  /** Null if it did not get to a commit, and it then cannot be chosen. */
  commit: z.string().nullable(),
  verified: z.boolean(),
  /** Why it has no commit. */
  failure: z.string().nullable(),
  checks: z.array(checkSummarySchema),
  /** Its code under the tests of each other candidate that wrote any. Null if they could not be run. */
  crossTests: z.array(z.object({ of: z.string(), passed: z.boolean().nullable(), failures: z.array(z.string()) })),
  findings: z.array(warningSchema),
  files: z.array(z.string()),
  linesAdded: z.int(),
  linesRemoved: z.int(),
  cost: costSchema,
  /** Of its agents' calls. */
  activeMs: z.int(),
  /** What its agents said. */
  report: z.string().nullable(),
  score: z.number().nullable(),
});
export type Standing = z.infer<typeof standingSchema>;

const MEASURES: [why: string, measure: (standing: Standing) => number][] = [
  ["it passes the checks", ({ commit, verified }) => (verified ? 0 : commit ? 1 : 2)],
  [
    "it fails fewer of the others' tests",
    ({ crossTests }) => crossTests.filter(({ passed }) => passed !== true).length,
  ],
  ["it has fewer findings", ({ findings }) => findings.length],
  ["its change is smaller", ({ linesAdded, linesRemoved }) => linesAdded + linesRemoved],
  // An unknown cost is never taken for a low one.
  ["it cost less", ({ cost }) => (cost.kind === "lower_bound" ? Infinity : (cost.usd ?? Infinity))],
];

const firstDifference = (a: Standing, b: Standing) => MEASURES.find(([, measure]) => measure(a) !== measure(b));

/** Best first. Equals stay in the order of the launch. */
export const rank = (standings: readonly Standing[]) =>
  standings.toSorted((a, b) => {
    const [, measure] = firstDifference(a, b) ?? [];
    return measure ? Math.sign(measure(a) - measure(b)) : 0;
  });

/** Why the first of a ranking is ahead of the second. */
export function describeLead([first, second]: readonly Standing[]) {
  const [why] = (first && second && firstDifference(first, second)) || [];
  return why ? `${first?.name} leads ${second?.name}, because ${why}` : `${first?.name} and ${second?.name} are level`;
}
