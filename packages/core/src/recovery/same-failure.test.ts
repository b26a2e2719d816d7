import fc from "fast-check";
import { expect, it } from "vitest";
import { isSameFailure } from "./same-failure.ts";

const noise = fc.record({
  at: fc.date({ min: new Date("2020-01-01"), max: new Date("2033-01-01"), noInvalidDate: true }),
  ms: fc.nat(99_999),
  id: fc.uuid(),
  folder: fc.stringMatching(/^[A-Za-z0-9]{6}$/),
  port: fc.integer({ min: 32_768, max: 60_999 }),
});

const failure = ({ at, ms, id, folder, port }, got = 4) => ({
  code: "checks_failed",
  message: `[${at.toISOString()}] request ${id} to 127.0.0.1:${port} (pid ${ms})
    not ok 3 - adds (${ms / 10}ms) in /tmp/test-${folder}/sum.js:12 at ${at.getTime()}
    expected 5, got ${got}
    duration_ms: ${ms}`,
});

it("takes failures for the same whatever their times, ids and temporary paths, and for different if a value is", () => {
  fc.assert(
    fc.property(noise, noise, (first, second) => {
      expect(isSameFailure(failure(first), failure(second))).toBe(true);
      expect(isSameFailure(failure(first), failure(second, 6))).toBe(false);
      expect(isSameFailure(failure(first), { ...failure(first), code: "hook_rejected" })).toBe(false);
    }),
    { seed: 1 },
  );
});

it("compares the last 6,000 characters", () => {
  const ending = (start, length) => ({ code: "x", message: start + "z".repeat(length) });
  expect([5999, 6000].map((length) => isSameFailure(ending("x", length), ending("y", length)))).toEqual([false, true]);
});
