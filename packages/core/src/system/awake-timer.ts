import type { Clock } from "./host.ts";

const TICK_MS = 1000;

/** Calls back after this much waking time. It counts short ticks, so a sleep of any length uses up at most one. */
export function afterAwake(clock: Pick<Clock, "after">, milliseconds: number, callback: () => void) {
  let cancel = () => {};
  const tick = (left: number) => {
    cancel = clock.after(Math.min(left, TICK_MS), () => (left > TICK_MS ? tick(left - TICK_MS) : callback()));
  };
  tick(milliseconds);
  return () => cancel();
}
