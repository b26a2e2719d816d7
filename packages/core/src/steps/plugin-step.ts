import type { z } from "zod";

export interface PluginStepContext<Config> {
  config: Config;
  runId: string;
  /** Empty for a run without a spec. */
  specs: { id: number; title: string; description: string; labels: string[] }[];
  /** The latest result of each step that has finished, the most recent last. */
  results: { stepId: string; outcome: string; summary: string; output: string; exitCode: number | null }[];
  /** Aborts on cancel, and when the server stops. */
  signal: AbortSignal;
  log(text: string): void;
  /** The paths that the run has changed so far. */
  changedFiles(): Promise<string[]>;
  /** A file of the worktree, or null if there is none. */
  read(path: string): Promise<string | null>;
  /** With null, it removes the file. */
  write(path: string, content: string | null): Promise<void>;
  /** Runs a line in the worktree, in the sandbox of the checks. Pass text to it in `env`, never in the line. */
  shell(line: string, env?: Record<string, string>): Promise<{ exitCode: number | null; output: string }>;
}

export interface PluginStepResult {
  outcome: string;
  summary?: string;
  /** What later steps get as `steps.ID.output`. */
  output?: string;
  /** Set if the work is not acceptable: what the next agent must deal with. */
  feedback?: string;
}

/** A kind of step. What it writes is part of the work, and is verified like the rest. */
export interface PluginStep<Config = unknown> {
  /** Loops name it as `PLUGIN.ID`. */
  id: string;
  name: string;
  summary: string;
  /** An object's schema. The editor draws its form from it. */
  config: z.ZodType<Config>;
  /** Each needs an edge. The first is the one to expect. */
  outcomes: readonly string[];
  /** After a crash it is called again, on the files as it left them. If it throws, the run fails. */
  run(context: PluginStepContext<Config>): Promise<PluginStepResult>;
}
