import { deferred } from "./waiting.ts";

const BATCH = 16;

/** The runs whose workflows have yet to be woken, each once however often it is added. */
export function pendingWakes() {
  const pending = new Set<string>();
  let arrival = deferred();

  function add(runId: string) {
    pending.add(runId);
    arrival.resolve();
  }

  return {
    add,
    /** Waits for some, or for the signal, and sends them. Those that fail are kept, and it rejects. */
    async flush(send: (runId: string) => Promise<unknown>, signal: AbortSignal) {
      if (pending.size === 0 && !signal.aborted) {
        arrival = deferred();
        const leave = () => arrival.resolve();
        signal.addEventListener("abort", leave);
        await arrival.promise;
        signal.removeEventListener("abort", leave);
      }
      const sending = [...pending].slice(0, BATCH).map((runId) => {
        // Before it is sent, so that a wake which comes meanwhile is sent too.
        pending.delete(runId);
        return send(runId).catch((error: unknown) => {
          add(runId);
          throw error;
        });
      });
      await Promise.allSettled(sending);
      await Promise.all(sending);
    },
  };
}
