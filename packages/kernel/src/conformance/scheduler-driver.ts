import type { RunDriver, StepRef } from "../plugin.ts";

const PATIENCE_MS = 45_000;

/** A step of a made-up run. Its id is unique among all runs. */
export interface PlannedStep extends Partial<Pick<StepRef, "host" | "slot" | "order">> {
  id: string;
  /** It is not ready before this one is done. */
  after?: string;
  /** It goes on until it is released. On the coordinator it does so after an abort too. */
  held?: boolean;
}

/** A driver over runs in memory. Its log has lines such as `ask RUN`, `start STEP`, `start STEP on HOST` and `end STEP`. */
export function memoryDriver() {
  const runs = new Map<string, PlannedStep[]>();
  const [done, open, released] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const faults = new Set<string>();
  const log: string[] = [];
  const watchers = new Set<() => void>();

  function note(line: string) {
    log.push(line);
    for (const look of watchers) look();
  }

  const when = (holds: () => boolean) =>
    new Promise<void>((resolve) => {
      const look = () => holds() && watchers.delete(look) && resolve();
      watchers.add(look);
      look();
    });

  /** Rejects, with the log, if it does not come to that. */
  function until(what: string, holds: () => boolean) {
    return new Promise<void>((resolve, reject) => {
      const fail = () => reject(new Error(`Waited in vain for ${what}. The log ends: ${log.slice(-40).join(", ")}`));
      const timer = setTimeout(fail, PATIENCE_MS);
      void when(holds).then(() => resolve(clearTimeout(timer)));
    });
  }

  function fault(line: string) {
    if (!faults.has(line)) return;
    note(`throw at ${line}`);
    throw new Error(`A made-up fault at ${line}`);
  }

  const readyOf = (runId: string) =>
    (runs.get(runId) ?? []).filter(({ id, after }) => !done.has(id) && (after === undefined || done.has(after)));

  /** One attempt, on the host that the step has reached. */
  async function perform({ runId, stepId }: StepRef, host: string | null, signal?: AbortSignal) {
    const name = host === null ? stepId : `${stepId} on ${host}`;
    const step = readyOf(runId).find(({ id }) => id === stepId);
    if (!step) return;
    if (open.has(name)) return note(`twice ${name}`);
    fault(`start ${name}`);
    open.add(name);
    signal?.addEventListener("abort", () => open.has(name) && note(`abort ${name}`));
    note(`start ${name}`);
    const isLeft = () => host !== null && signal?.aborted === true;
    if (step.held) await when(() => released.has(name) || released.has("*") || isLeft());
    open.delete(name);
    if (!signal?.aborted) done.add(stepId);
    note(`end ${name}`);
  }

  const driver: RunDriver = {
    async decide(runId) {
      fault(`ask ${runId}`);
      const ready = readyOf(runId).filter(({ id }) => !open.has(id));
      note(`ask ${runId}`);
      return {
        ready: ready.map(({ id, host = null, slot = null, order = runId }) => ({
          runId,
          stepId: id,
          host,
          slot,
          order,
        })),
      };
    },
    execute: (step, { signal }) => perform(step, step.host, signal),
  };

  return {
    driver,
    perform,
    log,
    note,
    until,
    /** The lines at which the driver throws instead. */
    faults,
    /** Sets all of a run's steps. */
    plan: (runId: string, ...steps: PlannedStep[]) => void runs.set(runId, steps),
    /** Takes `STEP`, `STEP on HOST`, or `*` for all. */
    release(...names: string[]) {
      for (const name of names) released.add(name);
      note(`release ${names.join(" ")}`);
    },
    saw: (...lines: string[]) => until(lines.join(" and "), () => lines.every((line) => log.includes(line))),
    /** The lines that start with one of these words, in order. */
    lines: (...words: string[]) => log.filter((line) => words.some((word) => line.startsWith(`${word} `))),
  };
}
