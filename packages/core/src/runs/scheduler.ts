/** Ids and hints for placement. A scheduler never sees a run's content. */
export interface StepRef {
  runId: string;
  stepId: string;
  /** The worker that must do it. Null for the coordinator itself. */
  host: string | null;
  /**
   * The step starts only while fewer than `limit` steps of its pool are running on its host. Null needs no slot. One that
   * must be `alone` shares the host with no step of its `kind`, in any pool, and later ones do not overtake it.
   */
  slot: { kind: string; pool: string; limit: number; alone: boolean } | null;
  /** Among the steps that could start, the lowest goes first. */
  order: string;
}

/** The core's side. The store is the truth, so both methods are safe to repeat. */
export interface RunDriver {
  /**
   * Brings the run's status up to date, and names the steps that are ready. A step that the coordinator is executing
   * is not named again. One that is open on a worker is, because only the worker knows whether it is still at it.
   */
  decide(runId: string): Promise<{ ready: StepRef[] }>;
  /**
   * Does one attempt, or nothing if the step is no longer ready. After an abort it settles once its processes are gone.
   * A step for a worker is handed over through the coordinator's API, and an abort then only ends the wait for it.
   */
  execute(step: StepRef, context: { signal: AbortSignal }): Promise<void>;
}

/** Delivers ready steps at least once each, and asks the driver again after each. */
export interface Scheduler {
  /** It must resolve although a service that it needs is away. */
  start(driver: RunDriver): Promise<void>;
  /** The run has changed. Resolves once the driver has been asked about it, and runs are asked about in this order. */
  wake(runId: string): Promise<void>;
  /** Aborts the run's steps on the coordinator, waits for them to settle, and wakes it. Workers hear of it through the API. */
  cancel(runId: string): Promise<void>;
  /** Aborts every step on the coordinator, waits for them, and starts no more. Workers go on with theirs. */
  stop(): Promise<void>;
  /** Set if it reaches workers by itself. They pass it to `receive` of the kind that it names. Holds no secret. */
  invitation?: Invitation;
}

export interface Invitation {
  kind: string;
  [detail: string]: unknown;
}

/** What a plugin offers in place of the embedded scheduler. */
export interface SchedulerKind {
  id: string;
  /** On the coordinator. `cluster` is the same at each start, and differs between data folders. */
  open(context: { cluster: string }): Scheduler;
  /**
   * On a worker: passes the steps for `host` to `execute` as they come, until the signal aborts. `execute` minds the
   * slots, and may take hours. It outlasts outages, and after the abort it does not wait for steps under way.
   */
  receive(context: {
    invitation: Invitation;
    host: string;
    execute: (step: StepRef) => Promise<void>;
    signal: AbortSignal;
  }): Promise<void>;
}
