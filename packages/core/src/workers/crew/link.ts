import { type ErrorCode, isRefusal, type RailyardError } from "../../errors.ts";
import { methodsOf } from "../../operations/methods.ts";
import type { CallOptions } from "../../operations/operation.ts";
import type { Clock } from "../../system/host.ts";
import { type WorkerApi, workerProtocol } from "../protocol.ts";
import type { WorkerPorts } from "./ports.ts";

const RETRY_DELAYS_MS = [100, 250, 500, 1000, 2000];
const PASSING: ErrorCode[] = ["server_unreachable", "runtime_shutting_down", "disk_full"];
const FINAL: ErrorCode[] = ["unauthorized", "worker_required", "worker_replaced", "version_mismatch", "forbidden_host"];

export type Link = {
  [Name in keyof WorkerApi]: (
    input: Omit<Parameters<WorkerApi[Name]>[0] & object, "session">,
    options?: CallOptions,
  ) => ReturnType<WorkerApi[Name]>;
};

export const isFenced = (error: unknown) => isRefusal(error) && error.code === "attempt_fenced";

/** Resolves after that time, or at the abort. */
export const pause = (clock: Clock, milliseconds: number, signal: AbortSignal) =>
  new Promise<void>((resolve) => {
    const cancel = clock.after(signal.aborted ? 0 : milliseconds, end);
    function end() {
      cancel();
      signal.removeEventListener("abort", end);
      resolve();
    }
    signal.addEventListener("abort", end);
  });

/**
 * The coordinator, for one session. A call waits for as long as the coordinator is away, until `severed` aborts. A refusal that
 * holds for every later call too goes to `onDismissed` as well.
 */
export function makeLink(
  { send, clock, ids, say }: WorkerPorts,
  severed: AbortSignal,
  onDismissed: (refusal: RailyardError) => void,
) {
  const session = ids.next("session");
  const open = new Set<AbortController>();
  let isAway = false;
  severed.addEventListener("abort", () => open.forEach((call) => call.abort(severed.reason)));

  return methodsOf(workerProtocol, async (name, operation, input, { signal } = {}) => {
    const call = new AbortController();
    const abort = () => call.abort(signal?.reason);
    open.add(call);
    signal?.addEventListener("abort", abort);
    try {
      for (let failures = 0; ; failures++) {
        for (const one of [severed, signal]) one?.throwIfAborted();
        try {
          const answer = await send(name, operation, { ...(input as object), session }, { signal: call.signal });
          if (isAway) say("The coordinator is back.");
          isAway = false;
          return answer;
        } catch (error) {
          if (isRefusal(error) && FINAL.includes(error.code)) onDismissed(error);
          if (!isRefusal(error) || !PASSING.includes(error.code)) throw error;
          if (!isAway) say(`${error.message} The worker holds its reports, and keeps trying.`);
          isAway = true;
        }
        await pause(clock, RETRY_DELAYS_MS[Math.min(failures, RETRY_DELAYS_MS.length - 1)] ?? 0, call.signal);
      }
    } finally {
      open.delete(call);
      signal?.removeEventListener("abort", abort);
    }
  }) as Link;
}
