import type { Clock } from "./host.ts";

/** Does `work` at once, up to `most` times in a period. What is asked for beyond that is done once, when the period ends. */
export function paced(
  clock: Pick<Clock, "after">,
  { most, periodMs }: { most: number; periodMs: number },
  work: () => void,
) {
  let asked = 0;
  let cancel = () => {};
  function endPeriod() {
    const isOwed = asked > most;
    asked = 0;
    if (isOwed) ask();
  }
  function ask() {
    if (asked === 0) cancel = clock.after(periodMs, endPeriod);
    if (++asked <= most) work();
  }
  return { ask, stop: () => cancel() };
}
