import * as Effect from "effect/Effect";
import type { Background } from "./background.ts";
import type { Clock } from "./host.ts";

/** One timer, set for a time in milliseconds since the epoch. Each time takes the place of the last, and `Infinity` is never. */
export function makeAlarm(clock: Clock, ring: () => void) {
  let cancel = () => {};
  return {
    set(at: number) {
      cancel();
      if (at !== Infinity) cancel = clock.after(Math.max(0, at - Date.parse(clock.now())), ring);
    },
    clear: () => cancel(),
  };
}

/**
 * Runs `round` in the background after a wake, and again at the earliest of the times that it gives. Wakes that come before
 * it has begun count as one. While there is no work they are dropped, so that they do not make an idle server look busy.
 */
export function makeRounds(
  { clock, background }: { clock: Clock; background: Background },
  what: string,
  round: () => number[],
  hasWork = () => true,
) {
  const alarm = makeAlarm(clock, wake);
  let isDue = false;

  function run() {
    isDue = false;
    alarm.clear();
    alarm.set(Math.min(...round()));
  }

  function wake() {
    if (isDue || background.isStopped() || !hasWork()) return;
    isDue = true;
    background.leave(what, Effect.sync(run));
  }

  return { wake, stop: alarm.clear };
}
