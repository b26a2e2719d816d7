import { z } from "zod";

export const MOST_NAMES = 500;
export const LONGEST_NAME = 300;

const amount = z.number().int().nonnegative();

export const testResultsSchema = z.object({
  formats: z.array(z.string()),
  passed: amount,
  /** Includes errors, and files or packages that did not load or build. */
  failed: amount,
  /** Includes todo, xfail, ignored and deselected. */
  skipped: amount,
  /** Distinct, and the same for the same test in any checkout and any run. */
  failures: z.array(z.string().max(LONGEST_NAME)).max(MOST_NAMES),
  /** The runner got to its end, and each failure has a name of its own in `failures`. */
  allNamed: z.boolean(),
});
export type TestResults = z.infer<typeof testResultsSchema>;

/** Adds up the results of several runners or reports. Null if there are none. */
export function sumResults(parts: readonly TestResults[]): TestResults | null {
  if (parts.length === 0) return null;
  const total = (key: "passed" | "failed" | "skipped") => parts.reduce((sum, part) => sum + part[key], 0);
  const failures = [...new Set(parts.flatMap((part) => part.failures))].slice(0, MOST_NAMES);
  return {
    formats: [...new Set(parts.flatMap((part) => part.formats))],
    passed: total("passed"),
    failed: total("failed"),
    skipped: total("skipped"),
    failures,
    allNamed: parts.every((part) => part.allNamed) && failures.length === total("failed"),
  };
}
