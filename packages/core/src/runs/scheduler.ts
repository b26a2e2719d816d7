/** Ids and hints for placement. A scheduler never sees a run's content. */
export interface StepRef {
  runId: string;
  stepId: string;
  /**
   * The step starts only while fewer than `limit` steps of its pool are running. Null needs no slot. One that must be
   * `alone` shares the machine with no step of its `kind`, in any pool, and later ones do not overtake it.
   */
  slot: { kind: string; pool: string; limit: number; alone: boolean } | null;
  /** Among the steps that could start, the lowest goes first. */
  order: string;
}

/** The core's side. The store is the truth, so both methods are safe to repeat. */
export interface RunDriver {
  /** Brings the run's status up to date, and names the steps that are ready. */
  decide(runId: string): Promise<{ ready: StepRef[] }>;
  /** Does one attempt, or nothing if the step is no longer ready. After an abort it settles once its processes are gone. */
  execute(step: StepRef, context: { signal: AbortSignal }): Promise<void>;
}

/** Delivers ready steps to the driver, at least once each. */
export interface Scheduler {
  start(driver: RunDriver): Promise<void>;
  /** The run has changed: ask the driver about it. */
  wake(runId: string): Promise<void>;
  /** Aborts the run's steps, waits for them to settle, and wakes it. */
  cancel(runId: string): Promise<void>;
  /** Aborts every step, waits for them, and starts no more. */
  stop(): Promise<void>;
}
