import type { StepResult } from "./attempt.ts";
import type { Executor } from "./executor.ts";
import type { Job, Reporter } from "./job.ts";

/** An attempt that is open. An orphan is one that has lost its executor. */
export interface Taken {
  job: Job;
  isOrphan: boolean;
}

/** Where a host's attempts at one run are recorded: in the store, or through the coordinator. */
export interface Register {
  /** The open attempt, or else a new one if the step is ready. Without a step, only the open one. */
  take(stepId: string | null): Promise<Taken | undefined>;
  reporter(job: Job): Reporter;
  finish(job: Job, result: StepResult): Promise<void>;
}

/** Does one attempt, on any host. An orphan goes on if its call could be read to the end, and is closed otherwise. */
export async function attend(executor: Executor, register: Register, stepId: string, signal: AbortSignal) {
  const taken = await register.take(stepId);
  if (!taken) return;
  const ending = taken.isOrphan && (await executor.takeOver(taken.job, register.reporter(taken.job), signal));
  if (ending) return register.finish(taken.job, ending);
  const job = taken.isOrphan ? (await register.take(null))?.job : taken.job;
  if (!job) return;
  const reporter = register.reporter(job);
  if (!taken.isOrphan) reporter.log({ type: "step", text: job.step.id });
  await register.finish(job, await executor.execute(job, reporter, signal));
}
