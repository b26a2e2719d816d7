import { z } from "zod";
import { testResultsSchema } from "../test-results/results.ts";

const inRepository = z
  .string()
  .max(1024)
  .refine((path) => !path.startsWith("/") && !path.split("/").includes(".."), "must be a path inside the repository");

/** A shell line that the host runs: a check, or part of set-up or tear-down. */
const ownCommandSchema = z.strictObject({
  run: z.string().trim().min(1).max(65_536),
  cwd: inRepository.optional(),
  timeoutMinutes: z.number().positive().max(1440).optional(),
  /** A JUnit file that it writes, from its folder. */
  report: inRepository.optional(),
});

export const commandSchema = ownCommandSchema.extend({
  /** In a run over several repositories, the name of the one that it is for. `cwd` then begins with that. */
  repository: z.string().max(100).optional(),
});
export type Command = z.infer<typeof commandSchema>;

export const commandInputSchema = z.union([commandSchema.shape.run, ownCommandSchema], {
  error: "must be a command line, or { run, cwd, timeoutMinutes, report }",
});

export const toCommand = (input: z.infer<typeof commandInputSchema>): Command =>
  typeof input === "string" ? { run: input } : input;

export const commandResultSchema = commandSchema.extend({
  exitCode: z.int().nullable(),
  timedOut: z.boolean(),
  durationMs: z.int(),
  /** The failing parts and the end. The whole output is in `outputFolder`. */
  output: z.string(),
  outputFolder: z.string(),
  /** Null if neither its output nor its report holds test results. */
  tests: testResultsSchema.nullable(),
});
export type CommandResult = z.infer<typeof commandResultSchema>;

export const commandOf = ({ run, cwd, timeoutMinutes, report, repository }: Command): Command => ({
  ...(repository && { repository }),
  run,
  cwd,
  timeoutMinutes,
  report,
});

const countsSchema = testResultsSchema.pick({ passed: true, failed: true, skipped: true });

export const checkSummarySchema = z.object({
  ...commandResultSchema.pick({ run: true, repository: true, exitCode: true, timedOut: true, durationMs: true }).shape,
  tests: countsSchema.nullable(),
});
export type CheckSummary = z.infer<typeof checkSummarySchema>;

/** Null also where the runner tells only of failures. */
export const countsOf = ({ tests }: Pick<CommandResult, "tests">) =>
  tests && !tests.formats.includes("go-failures-only")
    ? { passed: tests.passed, failed: tests.failed, skipped: tests.skipped }
    : null;

export const summarize = ({ run, repository, exitCode, timedOut, durationMs, tests }: CommandResult): CheckSummary => ({
  run,
  ...(repository && { repository }),
  exitCode,
  timedOut,
  durationMs,
  tests: countsOf({ tests }),
});

/** "12 passed, 1 skipped" */
export const describeTests = (tests: CheckSummary["tests"]) =>
  (["passed", "failed", "skipped"] as const)
    .flatMap((state) => (tests && (tests[state] > 0 || state === "passed") ? `${tests[state]} ${state}` : []))
    .join(", ");

/** A command as messages name it. */
export const nameCommand = ({ run, repository }: Pick<Command, "run" | "repository">) =>
  `\`${run}\`${repository ? ` in ${repository}` : ""}`;

type Exit = Pick<CommandResult, "exitCode" | "timedOut">;

export const succeeded = (result: Exit) => result.exitCode === 0 && !result.timedOut;

export function describeExit(result: Exit) {
  if (result.timedOut) return "ran out of time";
  if (result.exitCode === 0) return "passed";
  return result.exitCode === null ? "was killed" : `failed with exit code ${result.exitCode}`;
}

/** How a shell reports SIGHUP, SIGINT, SIGKILL and SIGTERM, which is what a shutdown or a logout sends. */
const SIGNALLED = [129, 130, 137, 143];

/** It did not get to its own end. */
export const wasEnded = ({ exitCode, timedOut }: Pick<Exit, "exitCode"> & Partial<Exit>) =>
  timedOut === true || exitCode === null || SIGNALLED.includes(exitCode);
