import { promised } from "../operations/use-case.ts";
import type { Background } from "./background.ts";

/** `signal` aborts when the job is stopped or the server is. `stopped` aborts only in the first case. */
type Work = (signal: AbortSignal, stopped: AbortSignal) => Promise<unknown>;

/** Background work that a person can stop by its id. */
export function makeJobs(background: Background) {
  const jobs = new Map<string, { controller: AbortController; ended: Promise<void> }>();
  return {
    begin(id: string, work: Work) {
      let end = () => {};
      const job = { controller: new AbortController(), ended: new Promise<void>((resolve) => (end = resolve)) };
      const stopped = job.controller.signal;
      jobs.set(id, job);
      const run = (closing: AbortSignal) =>
        work(AbortSignal.any([closing, stopped]), stopped).finally(() => {
          // Another may have begun under the id while this one was clearing up.
          if (jobs.get(id) === job) jobs.delete(id);
          end();
        });
      background.leave(id, promised(run));
    },
    isStopping: (id: string) => jobs.get(id)?.controller.signal.aborted === true,
    /** Aborts at once, and resolves when the job has cleared up. */
    async stop(id: string) {
      const job = jobs.get(id);
      job?.controller.abort();
      await job?.ended;
    },
  };
}
