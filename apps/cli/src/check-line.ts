import { type CheckSummary, describeExit, describeTests, oneLine, succeeded } from "@railyard/core/api";
import { duration } from "./output.ts";

export const checkLine = (check: CheckSummary) =>
  `${succeeded(check) ? "✓" : "✗"} ${check.repository ? `${oneLine(check.repository)}: ` : ""}${oneLine(check.run)}  (${describeExit(check)}, ${duration(check.durationMs)}${check.tests ? `; tests: ${describeTests(check.tests)}` : ""})`;
