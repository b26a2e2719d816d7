import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { clipMiddle } from "../clip.ts";
import { runProgram } from "./program.ts";
import { defineTool, MAX_OUTPUT_CHARACTERS } from "./tool.ts";

const MAX_SECONDS = 600;
/** The host keeps all output on disk, so a program that prints without end is stopped. */
const FLOOD_CHARACTERS = 64_000_000;
/** Leaves room for how it ended. */
const KEPT_CHARACTERS = MAX_OUTPUT_CHARACTERS - 100;

const LAUNCH = 'exec 2>&1; if command -v bash >/dev/null; then exec bash "$0"; fi; exec /bin/sh "$0"';

export const shell = defineTool({
  name: "Bash",
  description: "Runs a shell command in the worktree, for at most 600 seconds. What it leaves running is then ended.",
  input: z.object({ command: z.string().min(1), timeout_seconds: z.number().positive().optional() }),
  async run({ command, timeout_seconds }, bench) {
    // In a file, because an argument has a size limit.
    const script = join(bench.folder, "command.sh");
    await mkdir(bench.folder, { recursive: true, mode: 0o700 });
    await writeFile(script, `${command}\n`);
    const seconds = Math.min(timeout_seconds ?? MAX_SECONDS, MAX_SECONDS);
    let output = "";
    let printed = 0;
    const { exitCode, stopped } = await runProgram(bench, {
      command: "/bin/sh",
      args: ["-c", LAUNCH, script],
      timeoutMs: seconds * 1000,
      onLine(line) {
        output += `${line}\n`;
        if (output.length > 4 * KEPT_CHARACTERS) output = clipMiddle(output, 2 * KEPT_CHARACTERS);
        return (printed += line.length + 1) < FLOOD_CHARACTERS;
      },
    });
    const endings = { time: `Stopped after ${seconds} seconds.`, output: "Stopped for printing too much." };
    const ending = stopped ? endings[stopped] : exitCode === null ? "Killed." : `Exit code ${exitCode}.`;
    return `${clipMiddle(output, KEPT_CHARACTERS)}[${ending}]`;
  },
});
