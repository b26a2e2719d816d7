import { expect, it } from "vitest";
import { paced } from "./paced.ts";

it("works at once up to its pace, and then once more for all that came too fast", () => {
  const timers = new Set();
  const clock = { after: (_, ring) => (timers.add(ring), () => timers.delete(ring)) };
  const endPeriod = () => [...timers].forEach((ring) => timers.delete(ring) && ring());
  let done = 0;
  const { ask, stop } = paced(clock, { most: 2, periodMs: 1000 }, () => done++);
  const after = (...steps) => (steps.forEach((step) => step()), done);

  expect([after(ask), after(ask), after(endPeriod)]).toEqual([1, 2, 2]);
  expect([after(ask, ask, ask, ask, ask), after(endPeriod), after(ask), after(endPeriod)]).toEqual([4, 5, 5, 6]);
  expect(after(endPeriod, ask, ask, ask, stop, endPeriod)).toBe(8);
});
