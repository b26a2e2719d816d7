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

/** Measures waking time: of a gap between two ticks, no more than two ticks count. */
export function stopwatch(clock: Clock) {
  let [counted, last] = [0, Date.parse(clock.now())];
  let cancel = () => {};
  function read() {
    const now = Date.parse(clock.now());
    counted += Math.min(Math.max(0, now - last), 2 * TICK_MS);
    last = now;
    return counted;
  }
  function tick() {
    read();
    cancel = clock.after(TICK_MS, tick);
  }
  tick();
  return { read, stop: () => cancel() };
}
