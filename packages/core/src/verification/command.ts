import { z } from "zod";

/** A shell line that the host runs: a check, or part of set-up or tear-down. */
export const commandSchema = z.strictObject({
  run: z.string().trim().min(1).max(65_536),
  cwd: z
    .string()
    .max(1024)
    .refine(
      (path) => !path.startsWith("/") && !path.split("/").includes(".."),
      "must be a folder inside the repository",
    )
    .optional(),
  timeoutMinutes: z.number().positive().max(1440).optional(),
});
export type Command = z.infer<typeof commandSchema>;

export const commandInputSchema = z.union([commandSchema.shape.run, commandSchema], {
  error: "must be a command line, or { run, cwd, timeoutMinutes }",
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
});
export type CommandResult = z.infer<typeof commandResultSchema>;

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
