import { expect, it } from "vitest";
import { defaultSettings } from "../../settings/settings.ts";
import { withRemedyHere } from "./remedies.ts";

it("stops, and calls no fixer, when checks fail on a worker whose disk is full", () => {
  const job = { run: { worker: "one" }, frozen: { settings: defaultSettings } };
  const passed = { kind: "outcome", outcome: "passed", summary: "" };
  const failed = { ...passed, outcome: "failed", problem: { code: "checks_failed", message: "", remedy: "" } };
  expect(withRemedyHere(job, failed, 1e6)).toMatchObject({
    kind: "stop",
    problem: { code: "disk_full", message: expect.stringContaining("On the worker one: The disk has 1 MB free") },
  });
  expect([withRemedyHere(job, failed, 1e9), withRemedyHere(job, passed, 1e6)]).toEqual([failed, passed]);
});
