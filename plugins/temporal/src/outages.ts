import type { Post } from "./post.ts";
import { pause } from "./waiting.ts";

const RETRY_MS = 1000;

/** Several duties fail in one outage. It is reported at the first failure, and is over once each has passed again. */
export function outageWatch({ place, logger, coordinating }: Post) {
  const failing = new Set<string>();

  function failed(name: string, error: unknown) {
    if (failing.size === 0)
      logger.error(
        `Temporal at ${place.address} (namespace ${place.namespace}) cannot be used. Steps under way go on, and ` +
          "others wait for it. Start it, or correct `railyard plugin config temporal` and start Railyard again",
        error,
      );
    failing.add(name);
  }

  return {
    /** Does a duty over and over until the signal aborts, with a pause after a failure. */
    async repeat(name: string, signal: AbortSignal, duty: () => Promise<void>) {
      while (!signal.aborted)
        await duty().catch(async (error: unknown) => {
          if (!signal.aborted) failed(name, error);
          await pause(RETRY_MS, signal);
        });
    },
    passed(name: string) {
      if (failing.delete(name) && failing.size === 0) coordinating?.onReturn();
    },
  };
}
export type OutageWatch = ReturnType<typeof outageWatch>;
