import fc from "fast-check";
import { expect, it } from "vitest";
import { failureDigest } from "./failure-digest.ts";

function digestOf(lines) {
  const digest = failureDigest();
  for (const line of lines) digest.push(line);
  return digest.text();
}

const failures = [
  "not ok 3 - adds",
  " FAIL  src/add.test.ts > adds",
  "\u001b[31m  ● adds\u001b[0m",
  "E       assert 4 == 5",
  "--- FAIL: TestAdd (0.00s)",
  "thread 'adds' panicked at src/lib.rs:4:5:",
  "src/add.ts(3,1): error TS2322: Type",
  "add.c:3:1: error: expected ';'",
];

it("keeps a failure, what follows it and the end, amid any amount of noise, within a bound", () => {
  const noise = fc.constantFrom(
    "ok 1 - reports an error when it fails",
    "warning: error-prone call, expected",
    "x".repeat(5000),
  );
  fc.assert(
    fc.property(fc.constantFrom(...failures), noise, fc.nat(300), fc.nat(300), (failure, line, before, after) => {
      const text = digestOf([
        ...Array(before).fill(line),
        failure,
        "the detail",
        ...Array(after).fill(line),
        "the summary",
      ]);
      expect(text).toContain(`${failure.replaceAll("\u001b[31m", "").replaceAll("\u001b[0m", "")}\nthe detail`);
      expect(text.endsWith("the summary")).toBe(true);
      expect(text.length).toBeLessThan(20_000);
    }),
    { seed: 1, numRuns: 50 },
  );
});

it("keeps short output whole, and says where it has cut long output", () => {
  expect(digestOf(["a", "", "FAIL b"])).toBe("a\n\nFAIL b");
  expect(digestOf(Array(5000).fill("123"))).toMatch(/^\[… 4000 lines left out …\]\n123/);
});
