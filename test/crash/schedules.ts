import fc from "fast-check";
import { expect, it } from "vitest";
import { FULL, SEED } from "./journey.ts";
import { FATES, simulate } from "./simulation.ts";

/** Recovery takes about this many points, so later stops mostly fall within it. */
const SOON = 90;

const draw = (numRuns) =>
  fc.sample(
    fc.record({
      fate: fc.constantFrom(...FATES),
      offset: fc.nat(999),
      again: fc.array(fc.nat(SOON), { maxLength: 3 }),
    }),
    { seed: SEED, numRuns, unbiased: true },
  );

/** The first stops are spread evenly over an undisturbed journey, so the full count reaches every point of it. */
export function testSchedules(route, { full, usual }, part = 0, parts = 1) {
  const count = Number(process.env.CRASH_SCHEDULES ?? (FULL ? full : usual));
  let points;
  it("goes through undisturbed", async () => {
    [points] = await simulate({ route, stops: [] });
    if (part === 0) console.log(`An undisturbed journey has ${points.length} points.`);
    expect(points.length).toBeLessThanOrEqual(full);
  });

  for (const [index, { fate, offset, again }] of [...draw(count).entries()].filter(([n]) => n % parts === part))
    it(`schedule ${index} of seed ${SEED}: what is running ${fate}`, async () => {
      const first = Math.floor(((index + (FULL ? 0 : offset / 1000)) * points.length) / count);
      await simulate({ route, stops: [first, ...again], fate });
    });
}
