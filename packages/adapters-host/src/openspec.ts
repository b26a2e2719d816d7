import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { clipStart, type OpenSpec, plainText, type Processes } from "@railyard/core";

const TIMEOUT_MS = 120_000;

function totalsIn(report: string) {
  try {
    return (JSON.parse(report) as { summary: { totals: { items: number; failed: number } } }).summary.totals;
  } catch {
    return undefined;
  }
}

/** Runs the copy of OpenSpec that Railyard depends on, with telemetry off and none of the user's variables. */
export function openSpecProgram({ processes, home }: { processes: Processes; home: string }): OpenSpec {
  async function run(
    { path: cwd, confinement }: Parameters<OpenSpec["archive"]>[0],
    args: string[],
    signal: AbortSignal,
  ) {
    const entry = createRequire(import.meta.url).resolve("@fission-ai/openspec");
    const program = [process.execPath, /^.*?\/node_modules(?=\/)/.exec(entry)?.[0] ?? join(dirname(entry), "..")];
    const { exitCode, stdout, stderr } = await processes.capture({
      command: process.execPath,
      args: [join(dirname(entry), "../bin/openspec.js"), ...args],
      cwd,
      env: { HOME: home, OPENSPEC_TELEMETRY: "0", OPENSPEC_NO_UPDATE_CHECK: "1", NO_COLOR: "1" },
      timeoutMs: TIMEOUT_MS,
      signal,
      confinement: confinement && { ...confinement, readable: [...confinement.readable, ...program] },
    });
    return { ok: exitCode === 0, stdout, output: clipStart(plainText(`${stdout}${stderr}`).trim(), 4000) };
  }

  return {
    async validate(worktree, change, signal) {
      const { ok, output } = await run(worktree, ["validate", change, "--type", "change", "--no-interactive"], signal);
      // A delta that cannot be applied is only an aside to `validate`, and it would fail the run at its very end.
      return ok && !output.includes("Archive would refuse") ? null : output;
    },
    async validateStrictly(worktree, change, signal) {
      const subject = change === null ? ["--all"] : [change, "--type", "change"];
      const { ok, stdout, output } = await run(
        worktree,
        ["validate", ...subject, "--strict", "--json", "--no-interactive"],
        signal,
      );
      const totals = totalsIn(stdout);
      if (totals?.items === 0) return "OpenSpec found nothing to validate.";
      return ok && totals?.failed === 0 ? null : output;
    },
    async archive(worktree, change, signal) {
      const { ok, output } = await run(worktree, ["archive", change, "--yes"], signal);
      return ok ? null : output;
    },
  };
}
