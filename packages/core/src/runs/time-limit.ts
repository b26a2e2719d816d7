import { isInterruption } from "../recovery/patience.ts";
import { afterAwake } from "../system/awake-timer.ts";
import type { Clock } from "../system/host.ts";
import type { Attempt } from "./attempt.ts";
import { sinceRenewal } from "./guards.ts";
import type { Job } from "./job.ts";
import { halt } from "./problem.ts";

/** An attempt that lost its server has spanned time in which nothing ran, so calls count by their own clock. */
function workedMs({ id, result, startedAt, endedAt }: Attempt, { calls }: Job) {
  const own = calls.filter(({ attemptId }) => attemptId === id);
  if (own.length > 0 || isInterruption(result)) return own.reduce((sum, { activeMs }) => sum + activeMs, 0);
  return Date.parse(endedAt ?? startedAt) - Date.parse(startedAt);
}

/** Adds a loop's limit on its steps' time to an attempt's signal. Waiting, for a slot or a person, uses none of it. */
export function withTimeLimit(clock: Clock, job: Job, signal: AbortSignal) {
  const { limits, finally: last } = job.frozen.loop;
  if (!limits?.timeoutMinutes || job.step.id === last) return { signal, release() {} };
  const leftMs = sinceRenewal(job.history).reduce(
    (left, one) => left - workedMs(one, job),
    limits.timeoutMinutes * 60_000,
  );
  const message = `The loop has used its ${limits.timeoutMinutes} minutes. Its work so far is kept.`;
  const limit = new AbortController();
  const expire = () => limit.abort(halt("loop_timeout", message, "Check in the log that it is getting somewhere"));
  if (leftMs <= 0) expire();
  return { signal: AbortSignal.any([signal, limit.signal]), release: afterAwake(clock, Math.max(1, leftMs), expire) };
}
