import { mapStrings, type Secrets } from "../secrets/mask.ts";
import type { Variables } from "../settings/environment.ts";
import type { Settings } from "../settings/settings.ts";
import type { Warning } from "../runs/problem.ts";
import type { NewLogEntry } from "../runs/transcripts.ts";
import { denialsUnder } from "../sandbox/denials.ts";
import { confineCommand, type Enclosure } from "../sandbox/enclosure.ts";
import type { Processes } from "../system/processes.ts";
import { testResultsReader } from "../test-results/reader.ts";
import { listSome } from "../text/clip.ts";
import { fenced } from "../text/markdown.ts";
import type { Inspection, Workspace } from "../workspaces/workspace.ts";
import { type Command, type CommandResult, describeExit, nameCommand, succeeded } from "./command.ts";
import { failureDigest } from "./failure-digest.ts";
import { watchReport } from "./report-file.ts";

/** Where and how the host runs a project's commands. */
export interface Bench {
  processes: Processes;
  workspace: Workspace;
  settings: Pick<Settings, "commandTimeoutMinutes">;
  env: Variables;
  secrets: Secrets;
  /** Null without a sandbox. */
  enclosure: Enclosure | null;
  marker: string;
  signal: AbortSignal;
  /** A new folder for one process's files. */
  nextFolder(label: string): string;
  log(entry: NewLogEntry): void;
  onStart?(pid: number): void;
}

export async function runCommand(bench: Bench, label: string, command: Command): Promise<CommandResult> {
  const digest = failureDigest();
  const printed = testResultsReader(bench.workspace.path);
  const readReport = await watchReport(bench.workspace, command);
  const outputFolder = bench.nextFolder(label);
  const confinement = await confineCommand(bench, label === "setup" || label === "teardown" ? "setup" : "check");
  const denials = denialsUnder(confinement, bench.env);
  const startedAt = performance.now();
  bench.log({ type: "command", text: command.run });
  const { exitCode, timedOut } = await bench.processes.record({
    command: "/bin/sh",
    // The shell changes folder itself, so that a missing one is this command's failure.
    args: ["-c", 'cd "./$1" && exec /bin/sh -c "$2"', "sh", command.cwd ?? "", command.run],
    cwd: bench.workspace.path,
    env: { CI: "true", ...bench.env },
    timeoutMs: (command.timeoutMinutes ?? bench.settings.commandTimeoutMinutes) * 60_000,
    signal: bench.signal,
    folder: outputFolder,
    marker: bench.marker,
    mergeOutput: true,
    confinement,
    onStart: (pid) => bench.onStart?.(pid),
    onLine(line) {
      const text = bench.secrets.mask(line);
      digest.push(text);
      printed.push(text);
      denials.push(text);
      bench.log({ type: "output", text });
    },
  });
  const durationMs = Math.round(performance.now() - startedAt);
  for (const text of exitCode === 0 ? [] : denials.list()) {
    digest.push(text);
    bench.log({ type: "notice", text });
  }
  bench.log({ type: "notice", text: `${nameCommand(command)} ${describeExit({ exitCode, timedOut })}` });
  const tests = mapStrings(await readReport(), bench.secrets.mask) ?? printed.finish();
  return { ...command, exitCode, timedOut, durationMs, output: digest.text(), outputFolder, tests };
}

/** Runs them all, so that one repair can see every failure. */
export async function runAll(bench: Bench, label: string, commands: readonly Command[]) {
  const results: CommandResult[] = [];
  for (const command of commands) results.push(await runCommand(bench, label, command));
  return results;
}

export const describeFailure = (result: CommandResult) =>
  `${nameCommand(result)} ${describeExit(result)}${result.output.trim() ? `:\n\n${fenced(result.output)}` : " and printed nothing."}`;

/** What has happened to the worktree since it held `tree`. */
export async function tracesSince(workspace: Workspace, tree: string) {
  const now: Inspection = await workspace.inspect();
  const changes = await workspace.changes(tree, now.tree);
  const created = [
    ...changes.filter(({ status }) => status === "added"),
    ...now.blockers.filter(({ untracked }) => untracked),
  ];
  const altered = [
    ...changes.filter(({ status }) => status !== "added"),
    ...now.blockers.filter(({ untracked }) => !untracked),
  ];
  return { changes, created: [...new Set(created.map(({ path }) => path))], altered: altered.map(({ path }) => path) };
}

/** Runs set-up until a command fails. What it creates stays out of commits, and what it alters is put back. */
export async function setUp(bench: Bench, commands: readonly Command[], onBegin?: (tree: string) => Promise<void>) {
  const { workspace } = bench;
  const results: CommandResult[] = [];
  const warnings: Warning[] = [];
  await bench.secrets.learnFrom(workspace);
  if (commands.length === 0) return { results, warnings };
  const { tree } = await workspace.inspect();
  await onBegin?.(tree);
  try {
    for (const command of commands) {
      const result = await runCommand(bench, "setup", command);
      results.push(result);
      if (!succeeded(result)) break;
    }
  } finally {
    const { created, altered } = await tracesSince(workspace, tree);
    await workspace.keepLocal(created);
    await bench.secrets.learnFrom(workspace);
    if (altered.length > 0) {
      await workspace.restore(tree);
      warnings.push({ code: "setup_changed_files", message: `Set-up changed ${listSome(altered)}; that was undone.` });
    }
  }
  return { results, warnings };
}
