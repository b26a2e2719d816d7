import type { Clock } from "./host.ts";

/** Does `work` at once, up to `most` times in a period. Beyond that it is done once at each period's end, until one passes in which nobody asks. */
export function paced(
  clock: Pick<Clock, "after">,
  { most, periodMs }: { most: number; periodMs: number },
  work: () => void,
) {
  let asked = 0;
  let cancel = () => {};
  function endPeriod() {
    if (asked <= most) return void (asked = 0);
    asked = most;
    cancel = clock.after(periodMs, endPeriod);
    work();
  }
  function ask() {
    if (asked === 0) cancel = clock.after(periodMs, endPeriod);
    if (++asked <= most) work();
  }
  return { ask, stop: () => cancel() };
}
