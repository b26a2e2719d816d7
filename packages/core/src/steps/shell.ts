import { z } from "zod";
import { bindTokens } from "../loops/shell-line.ts";
import { halt } from "../runs/problem.ts";
import type { NewLogEntry } from "../runs/transcripts.ts";
import type { Variables } from "../settings/environment.ts";
import { clip, firstLine } from "../text/clip.ts";
import { plainText } from "../text/terminal.ts";
import { describeFailure, runCommand } from "../verification/bench.ts";
import { commandSchema, describeExit, succeeded } from "../verification/command.ts";
import { wholeValueOf } from "./briefing.ts";
import { defineStepKind, outcome } from "./context.ts";

/** Linux takes no variable above 128 KiB. */
const MAX_VALUE_BYTES = 120_000;
/** Of more than this, the failing parts and the end are kept. */
const MAX_OUTPUT_CHARACTERS = 50_000;

const config = z.strictObject({
  run: commandSchema.shape.run
    .superRefine((line, context) => {
      const { problem } = bindTokens(line);
      if (problem) context.addIssue({ code: "custom", message: problem });
    })
    .describe("A shell line. A token is always one word of data, never syntax."),
  cwd: commandSchema.shape.cwd.describe("A folder in the repository."),
  timeoutMinutes: z.number().positive().max(1440).default(10),
});

/** A line of the loop's author, in the sandbox of the checks. What it changes is part of the work, and it proves nothing. */
export const shellStep = defineStepKind({
  config,
  outcomes: () => ["passed", "failed"],
  tokens: ({ run }) => [...bindTokens(run).variables.keys()].map((token) => ({ field: "run", token })),
  pool: "checks",
  writes: true,
  forecast: () => ({ changesFiles: true }),
  async execute(context, command) {
    const { line, variables } = bindTokens(command.run);
    const env: Variables = { ...context.bench.env };
    for (const [token, name] of variables) {
      const value = await wholeValueOf(context, token);
      if (new TextEncoder().encode(value).length > MAX_VALUE_BYTES)
        throw halt(
          "value_too_long",
          `{{${token}}} is longer than the 120,000 bytes that a shell step can be given.`,
          "Shorten it, or have the loop pass it in a file, and launch again",
        );
      env[name] = value.replaceAll("\0", "");
    }
    let printed = "";
    function log(entry: NewLogEntry) {
      if (entry.type === "output" && printed.length <= MAX_OUTPUT_CHARACTERS) printed += `${entry.text}\n`;
      context.bench.log(entry);
    }
    const ran = await runCommand({ ...context.bench, env, log }, "shell", { ...command, run: line });
    const isCut = printed.length > MAX_OUTPUT_CHARACTERS;
    const result = { ...ran, run: command.run };
    const facts = { output: (isCut ? result.output : plainText(printed)).trim(), isCut, exitCode: result.exitCode };
    const summary = `\`${clip(firstLine(command.run), 120)}\` ${describeExit(result)}`;
    if (succeeded(result)) return outcome("passed", summary, facts);
    const message = describeFailure(result);
    const problem = { code: "shell_failed", message, remedy: "Remove the cause" };
    return outcome("failed", summary, { ...facts, feedback: `The command ${message}` }, problem);
  },
});
