import type { TestResults } from "./results.ts";
import { DEEPEST, makeTally, type Origin, type RunnerReader } from "./tally.ts";
import { type Tag, xmlTagScanner } from "./xml-tags.ts";

type Outcome = "passed" | "failed" | "skipped" | "todo";

const NOT_RUN = new Set(["notrun", "disabled", "skipped"]);

/** `isOpen` says that a report has begun and not ended. */
export function junitReader(origin: Origin): RunnerReader & { isOpen(): boolean } {
  const tally = makeTally(origin);
  const { counts } = tally;
  const suites: (string | undefined)[] = [];
  let depth = 0;
  let current: { attributes: Tag["attributes"]; outcome: Outcome } | undefined;
  let recognised = false;
  let claimedFailures = 0;
  let malformed = false;

  function fail(...parts: (string | undefined)[]) {
    counts.failed += 1;
    tally.name(...new Set(parts));
  }

  function readSuite({ name, opens, closes, attributes }: Tag) {
    recognised = true;
    if (opens && depth === 0) claimedFailures += Number(attributes.get("failures")) || 0;
    if (opens && depth < DEEPEST) suites.push(name === "testsuite" ? attributes.get("name") : undefined);
    depth = Math.max(depth + Number(opens) - Number(closes), 0);
    suites.length = Math.min(suites.length, depth);
  }

  function readCase({ opens, closes, attributes: given }: Tag) {
    malformed ||= opens === (current !== undefined);
    if (opens) current = { attributes: given, outcome: NOT_RUN.has(given.get("status") ?? "") ? "skipped" : "passed" };
    if (!closes || !current) return;
    const { attributes, outcome } = current;
    current = undefined;
    const [file, className, name] = ["file", "classname", "name"].map((key) => attributes.get(key));
    if (outcome !== "failed") counts[outcome === "passed" ? "passed" : "skipped"] += 1;
    else if (!name) counts.failed += 1;
    // node:test gives every case the class "test".
    else fail(file?.endsWith(`/${name}`) ? "" : file, ...suites, className === "test" ? "" : className, name);
  }

  function readOutcome({ name, attributes }: Tag) {
    if (name === "failure" || name === "error") {
      if (!current) fail(...suites);
      else if (current.outcome !== "todo") current.outcome = "failed";
    } else if (name === "skipped" && current) {
      // A todo may fail without failing the run.
      if (attributes.get("type") === "todo") current.outcome = "todo";
      else if (current.outcome === "passed") current.outcome = "skipped";
    }
  }

  const scan = xmlTagScanner((tag) => {
    if (tag.name === "testsuites" || tag.name === "testsuite") readSuite(tag);
    else if (depth > 0 && tag.name === "testcase") readCase(tag);
    else if (depth > 0 && tag.opens) readOutcome(tag);
  });

  return {
    push(line) {
      scan(line);
      scan("\n");
    },
    isOpen: () => depth > 0,
    finish: () =>
      recognised
        ? tally.results("junit", depth === 0 && !current && !malformed && claimedFailures <= counts.failed)
        : null,
  };
}

/** Counts a report's test cases. Null if it is not JUnit XML. */
export function readJUnit(xml: string, root: string): TestResults | null {
  const reader = junitReader({ root });
  reader.push(xml);
  return reader.finish();
}
