import fc from "fast-check";
import { expect, it } from "vitest";
import { dayIn, periodAround, periods } from "./period.ts";

it.each([
  ["day", "Europe/Berlin", "2030-03-31T12:00:00Z", "2030-03-30T23:00", "2030-03-31T22:00"],
  ["day", "America/Santiago", "2024-09-08T12:00:00Z", "2024-09-08T04:00", "2024-09-09T03:00"],
  ["week", "UTC", "2030-01-06T23:59:59Z", "2029-12-31T00:00", "2030-01-07T00:00"],
  ["month", "Asia/Kathmandu", "2030-01-31T20:00:00Z", "2030-01-31T18:15", "2030-02-28T18:15"],
])("finds the %s in %s around %s", (period, zone, now, from, to) => {
  expect(periodAround(period, zone, now)).toEqual({ from: `${from}:00.000Z`, to: `${to}:00.000Z` });
});

it("puts every moment in one period, which begins at a midnight and ends where the next begins", () => {
  const moments = fc.date({ min: new Date("2020-01-01"), max: new Date("2040-01-01"), noInvalidDate: true });
  fc.assert(
    fc.property(
      fc.constantFrom(...periods),
      fc.constantFrom(...Intl.supportedValuesOf("timeZone")),
      moments,
      (period, zone, date) => {
        const now = date.toISOString();
        const { from, to } = periodAround(period, zone, now);
        expect([from <= now, now < to, periodAround(period, zone, to).from]).toEqual([true, true, to]);
        expect(dayIn(zone, Date.parse(from) - 1)).not.toBe(dayIn(zone, from));
      },
    ),
    { seed: 1 },
  );
});
