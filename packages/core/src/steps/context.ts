import type { Loop } from "../loops/loop.ts";
import type { KindShape } from "../loops/validate.ts";
import type { Ports } from "../ports.ts";
import { type Attempt, type Facts, type StepResult, stepsToRedo } from "../runs/attempt.ts";
import { trailOf } from "../runs/decide.ts";
import type { Job, Reporter } from "../runs/job.ts";
import type { Problem } from "../runs/problem.ts";
import { knownSecrets, mapStrings } from "../secrets/mask.ts";
import { programVariables } from "../settings/environment.ts";
import type { Bench } from "../verification/bench.ts";
import { placeVariables } from "../workspaces/place.ts";
import type { Workspace } from "../workspaces/workspace.ts";

export type StepPorts = Pick<Ports, "processes" | "providers" | "steps" | "openSpec" | "clock"> & {
  transcripts: Pick<Ports["transcripts"], "folder" | "scrub">;
  attachmentFiles: Pick<Ports["attachmentFiles"], "pathOf">;
};

export interface StepContext extends Pick<StepPorts, "providers" | "steps" | "openSpec" | "clock" | "attachmentFiles"> {
  job: Job;
  report: Reporter;
  workspace: Workspace;
  signal: AbortSignal;
  /** For running the project's commands. */
  bench: Bench;
  /** Where a call's programs keep their files. */
  callFolder(callId: string): string;
  /** Holds all that is recorded of the run. */
  runFolder: string;
  /** Where a provider keeps what its later calls need. */
  providerFolder(providerId: string): string;
  /** The attempt just before this one, if it was of this step and reached no outcome. */
  retried: Attempt | undefined;
  /** This is the first attempt since a person let the run go on. */
  resumed: boolean;
  /** A person has invalidated the step, so it must not reuse an earlier result. */
  forced: boolean;
  /** The latest things that its agent has said and done. */
  lastWords: string[];
}

/** What is known beforehand about a step that a resume will reach. */
export interface Outlook
  extends Pick<Job, "frozen" | "step" | "history" | "receipts">, Pick<StepContext, "retried" | "forced"> {
  /** The worktree's tree and its code's fingerprint. Null if a writer will have changed them by then. */
  files: { tree: string; fingerprint: string } | null;
  /** How many messages the run has been sent. */
  messageCount: number;
}

interface Forecast {
  /** The outcome to expect, if not the kind's first. */
  outcome?: string;
  /** Why it will do no work. */
  reuses?: string;
  /** Why the run will stop at it. */
  waits?: string;
  changesFiles?: boolean;
}

export interface StepKind<Config = unknown> extends KindShape<Config> {
  /** The kind of slot that it needs. */
  pool?: "agents" | "checks";
  /** It may change the worktree, so git's shared state is guarded around it and the files are snapshotted after it. */
  writes: boolean;
  /** It calls the provider. */
  paid?: boolean;
  /** Its work is in the files and not in a reply, so a person may end it at any moment. */
  finishable?: boolean;
  /** It judges the files as they stand, so a run whose files were edited by hand goes back to it. */
  judges?: boolean;
  /** It makes the files part of what is delivered. */
  delivers?: boolean;
  /** It runs checks in a fresh checkout, which a crash may leave behind. */
  checksElsewhere?: boolean;
  /** The template that it sends to its agent. */
  prompt?(config: Config): string;
  forecast?(outlook: Outlook, config: Config): Forecast;
  /** May also end by throwing a `Halt`. After an abort it settles only when its processes are gone. */
  execute(context: StepContext, config: Config): Promise<StepResult>;
}

export const defineStepKind = <Config>(kind: Pick<StepKind<Config>, "config"> & StepKind<NoInfer<Config>>): StepKind =>
  kind;

export const outcome = (name: string, summary: string, facts?: Facts, problem?: Problem): StepResult => ({
  kind: "outcome",
  outcome: name,
  summary,
  facts,
  problem,
});

/** Begins the marker of every process that is started for the run. */
export const runMarker = ({ id }: { id: string }) => `${id}:`;

export const attemptMarker = (run: { id: string }, attempt: { id: string }) => `${runMarker(run)}${attempt.id}:`;

export const callFolder = (attempt: Pick<Attempt, "fence" | "stepId">, callId: string) =>
  `${attempt.fence}-${attempt.stepId}/${callId}`;

/** How the attempts so far bear on a step's next one. */
export function precedents(loop: Loop, history: readonly Attempt[], stepId: string) {
  const previous = trailOf(loop, history).at(-1);
  return {
    retried: previous?.stepId === stepId && previous.result?.kind !== "outcome" ? previous : undefined,
    resumed: Boolean(previous?.resolution && !previous.resolution.automatic),
    forced: stepsToRedo(history).includes(stepId),
  };
}

export function makeStepContext(
  { processes, providers, steps, openSpec, clock, transcripts, attachmentFiles }: StepPorts,
  job: Job,
  reporter: Reporter,
  workspace: Workspace,
  signal: AbortSignal,
): StepContext {
  const { run, frozen, attempt, step } = job;
  const secrets = knownSecrets(job.env);
  const report: Reporter = {
    ...reporter,
    log: ({ type, text }) => reporter.log({ type, text: secrets.mask(text) }),
    warn: (warning) => reporter.warn(mapStrings(warning, secrets.mask)),
    rewarn: (codes, warnings) => reporter.rewarn(codes, mapStrings(warnings, secrets.mask)),
  };
  let folders = 0;
  const bench: Bench = {
    processes,
    workspace,
    signal,
    settings: frozen.settings,
    enclosure: job.enclosure,
    env: placeVariables(workspace, run.slot, programVariables(job.env, frozen.settings.variables)),
    secrets,
    marker: attemptMarker(run, attempt),
    nextFolder: (label) => transcripts.folder(run.id, `${attempt.fence}-${step.id}/${++folders}-${label}`),
    log: (entry) => report.log(entry),
    // A fenced attempt learns of it at its next awaited report.
    onStart: (pid) => void report.progress({ pid }).catch(() => {}),
  };
  return {
    job,
    report,
    workspace,
    signal,
    bench,
    providers,
    steps,
    openSpec,
    clock,
    attachmentFiles,
    callFolder: (callId) => transcripts.folder(run.id, callFolder({ ...attempt, stepId: step.id }, callId)),
    runFolder: transcripts.folder(run.id, "."),
    providerFolder: (providerId) => transcripts.folder(run.id, `provider-${providerId}`),
    ...precedents(frozen.loop, job.history, step.id),
    lastWords: [],
  };
}
