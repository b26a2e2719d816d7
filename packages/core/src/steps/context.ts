import type { KindShape } from "../loops/validate.ts";
import type { Ports } from "../ports.ts";
import type { Facts, StepResult } from "../runs/attempt.ts";
import type { Job, Reporter } from "../runs/job.ts";
import type { Problem } from "../runs/problem.ts";
import { programVariables } from "../settings/environment.ts";
import type { Bench } from "../verification/bench.ts";
import { placeVariables } from "../workspaces/place.ts";
import type { Workspace } from "../workspaces/workspace.ts";

export type StepPorts = Pick<Ports, "processes" | "providers" | "openSpec"> & {
  transcripts: Pick<Ports["transcripts"], "folder">;
};

export interface StepContext extends Pick<Ports, "providers" | "openSpec"> {
  job: Job;
  report: Reporter;
  workspace: Workspace;
  signal: AbortSignal;
  /** For running the project's commands. */
  bench: Bench;
  /** This step's previous attempt, if a person has asked for it to be tried again. */
  retried: Job["history"][number] | undefined;
}

export interface StepKind<Config = unknown> extends KindShape<Config> {
  /** The kind of slot that it needs. */
  pool?: "agents" | "checks";
  /** It may change the worktree, so git's shared state is guarded around it and the files are snapshotted after it. */
  writes: boolean;
  /** May also end by throwing a `Halt`. After an abort it settles only when its processes are gone. */
  execute(context: StepContext, config: Config): Promise<StepResult>;
}

export const defineStepKind = <Config>(kind: StepKind<Config>): StepKind => kind;

export const outcome = (name: string, summary: string, facts?: Facts, problem?: Problem): StepResult => ({
  kind: "outcome",
  outcome: name,
  summary,
  facts,
  problem,
});

export function makeStepContext(
  { processes, providers, openSpec, transcripts }: StepPorts,
  job: Job,
  report: Reporter,
  workspace: Workspace,
  signal: AbortSignal,
): StepContext {
  const { run, frozen, attempt, step } = job;
  let folders = 0;
  const bench: Bench = {
    processes,
    workspace,
    signal,
    settings: frozen.settings,
    env: placeVariables(workspace, run.slot, programVariables(job.env, frozen.settings.variables)),
    marker: attempt.id,
    nextFolder: (label) => transcripts.folder(run.id, `${attempt.fence}-${step.id}/${++folders}-${label}`),
    log: (entry) => report.log(entry),
    // A fenced attempt learns of it at its next awaited report.
    onStart: (pid) => void report.progress({ pid }).catch(() => {}),
  };
  const previous = job.history.findLast(({ stepId }) => stepId === step.id);
  const retried = previous?.resolution && previous.result?.kind !== "outcome" ? previous : undefined;
  return { job, report, workspace, signal, bench, providers, openSpec, retried };
}
