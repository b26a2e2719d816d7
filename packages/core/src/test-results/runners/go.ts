import { z } from "zod";
import { MOST_NAMES } from "../results.ts";
import { makeTally, type Origin, type RunnerReader } from "../tally.ts";

const MOST_OPEN_PACKAGES = 1000;
const NOT_BUILT = /\[(?:build|setup) failed\]/;

const eventSchema = z.object({
  Action: z.string(),
  Package: z.string(),
  Test: z.string().optional(),
  Output: z.string().optional(),
});

function eventIn(line: string) {
  if (!/^\{"(?:Time|Action)":/.test(line)) return undefined;
  try {
    return eventSchema.safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}

/** `go test`, plain or with `-v` or `-json`. As in Go's own output, a test and each of its subtests count. */
export function goReader(origin: Origin): RunnerReader {
  const tally = makeTally(origin);
  const { counts } = tally;
  /** Packages that have not ended. Text names a package only at its end, and is kept under "" until then. */
  const open = new Map<string, { failures: string[]; notBuilt: boolean }>();
  let recognised = false;
  let verbose = false;
  let cutShort = false;

  function packageNamed(key: string) {
    const state = open.get(key) ?? { failures: [], notBuilt: false };
    if (open.size < MOST_OPEN_PACKAGES) open.set(key, state);
    return state;
  }

  function endTest(key: string, verdict: string, test: string) {
    const { failures } = packageNamed(key);
    recognised = true;
    if (verdict === "pass") counts.passed += 1;
    if (verdict === "skip") counts.skipped += 1;
    if (verdict !== "fail") return;
    counts.failed += 1;
    if (counts.failed <= MOST_NAMES + 1) failures.push(test);
  }

  function endPackage(key: string, name: string, failed: boolean) {
    const { failures, notBuilt } = packageNamed(key);
    open.delete(key);
    recognised = true;
    for (const test of failures) tally.name(name, test);
    if (!failed || failures.length > 0) return;
    counts.failed += 1;
    tally.name(name);
    // It exited, or ran out of time, in a test that it did not name.
    cutShort ||= !notBuilt;
  }

  function readOutput(key: string, text: string) {
    if (text.startsWith("=== RUN ")) verbose = true;
    if (/^(?:panic|fatal error): /.test(text)) cutShort = true;
    if (text.startsWith("FAIL\t") && NOT_BUILT.test(text)) packageNamed(key).notBuilt = true;
  }

  function readText(line: string) {
    readOutput("", line);
    const [, verdict, test = ""] = /^ *--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/.exec(line) ?? [];
    if (verdict) endTest("", verdict.toLowerCase(), test);
    const [, end, name = ""] = /^(ok {2}|FAIL)\t(\S+)(?:\t[\d(]| \[)/.exec(line) ?? [];
    if (end) endPackage("", name, end === "FAIL");
  }

  return {
    push(line) {
      const event = eventIn(line);
      if (!event) return readText(line);
      const { Action: action, Package: name, Test: test, Output: output } = event;
      packageNamed(name);
      if (output) readOutput(name, output);
      if (!["pass", "fail", "skip"].includes(action)) return;
      if (test) endTest(name, action, test);
      else endPackage(name, name, action === "fail");
    },
    finish() {
      if (!recognised) return null;
      for (const [name, { failures }] of open) for (const test of failures) tally.name(name, test);
      return tally.results(verbose ? "go" : "go-failures-only", open.size === 0 && !cutShort);
    },
  };
}
