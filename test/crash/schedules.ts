import fc from "fast-check";
import { expect, it } from "vitest";
import { FULL, SEED } from "./journey.ts";
import { FATES, simulate } from "./simulation.ts";

const FULL_SCHEDULES = 1000;
const SCHEDULES = FULL ? FULL_SCHEDULES : 100;
/** Recovery takes about this many points, so later stops mostly fall within it. */
const SOON = 90;

const drawn = fc.sample(
  fc.record({
    fate: fc.constantFrom(...FATES),
    offset: fc.nat(999),
    again: fc.array(fc.nat(SOON), { maxLength: 3 }),
  }),
  { seed: SEED, numRuns: SCHEDULES, unbiased: true },
);

/** The first stops are spread evenly over an undisturbed journey, so the full count reaches every point of it. */
export function testSchedules(part, parts) {
  let points;
  it("goes through undisturbed", async () => {
    [points] = await simulate({ stops: [] });
    if (part === 0) console.log(`An undisturbed journey has ${points.length} points.`);
    expect(points.length).toBeLessThanOrEqual(FULL_SCHEDULES);
  });

  for (const [index, { fate, offset, again }] of [...drawn.entries()].filter(([n]) => n % parts === part))
    it(`schedule ${index} of seed ${SEED}: what is running ${fate}`, async () => {
      const first = Math.floor(((index + (FULL ? 0 : offset / 1000)) * points.length) / SCHEDULES);
      await simulate({ stops: [first, ...again], fate });
    });
}
