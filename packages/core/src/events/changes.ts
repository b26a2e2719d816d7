import type { Store } from "../storage/store.ts";
import type { NewEvent } from "./event.ts";

/**
 * Yields at once, then whenever `subscribe` has called back since the last yield, until the signal aborts.
 * Notices are merged, not queued, so a slow reader costs no memory.
 */
export async function* changes(subscribe: (notify: () => void) => () => void, signal: AbortSignal) {
  let pending = true;
  let wake = () => {};
  const notify = () => {
    pending = true;
    wake();
  };
  const unsubscribe = subscribe(notify);
  signal.addEventListener("abort", notify);
  try {
    while (!signal.aborted) {
      if (pending) {
        pending = false;
        yield;
      } else await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    signal.removeEventListener("abort", notify);
    unsubscribe();
  }
}

/** Yields at once, and after each commit with an event that matters. */
export const changesIn = (store: Store, matters: (event: NewEvent) => boolean, signal: AbortSignal) =>
  changes((notify) => store.onEvents((events) => events.some(matters) && notify()), signal);
