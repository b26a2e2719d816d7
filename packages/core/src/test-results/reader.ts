import { plainText } from "../text/terminal.ts";
import { junitReader } from "./junit.ts";
import { sumResults, type TestResults } from "./results.ts";
import { cargoReader } from "./runners/cargo.ts";
import { goReader } from "./runners/go.ts";
import { jestReader } from "./runners/jest.ts";
import { nodeSpecReader } from "./runners/node-spec.ts";
import { pytestReader } from "./runners/pytest.ts";
import { tapReader } from "./runners/tap.ts";
import { unittestReader } from "./runners/unittest.ts";
import { vitestReader } from "./runners/vitest.ts";
import type { Origin, RunnerReader } from "./tally.ts";

const RUNNERS = [
  vitestReader,
  jestReader,
  nodeSpecReader,
  tapReader,
  pytestReader,
  unittestReader,
  goReader,
  cargoReader,
];

const LONGEST_LINE = 2000;
const MOST_PACKAGES = 200;

/** pnpm's `packages/cart test: ` and turbo's `cart:test: `. */
const PACKAGE_PREFIX = /^(?!ok )([\w@./-]{1,100})[ :]test(?:[:-][\w:-]{1,40})?:(?: |$)/;
const REPORT_START = /^\s*(?:<\?xml[^>]*>\s*)?<testsuites?(?:[\s>]|$)/;

/** Cuts a long line short. It copies, because a slice would keep the whole line in memory. */
const startOf = (line: string) => (line.length <= LONGEST_LINE ? line : line.slice(0, LONGEST_LINE).split("").join(""));

const sameCounts = (a: TestResults, b: TestResults) =>
  a.passed === b.passed && a.failed === b.failed && a.skipped === b.skipped;

function packageReader(origin: Origin) {
  const runners = RUNNERS.map((reader) => reader(origin));
  const junit = junitReader(origin);
  let inFirstTag = false;
  return {
    push(text: string, whole: string) {
      if (inFirstTag || junit.isOpen() || REPORT_START.test(text)) {
        junit.push(whole);
        inFirstTag = !junit.isOpen() && !whole.includes(">");
      } else for (const runner of runners) runner.push(text);
    },
    finish(): TestResults[] {
      const found = runners.flatMap((runner) => runner.finish() ?? []);
      const report = junit.finish();
      if (!report) return found;
      // Most likely one run with two reporters. If not, the report's failures are missing.
      const twin = found.find((results) => sameCounts(results, report));
      if (twin) twin.allNamed &&= report.failed === 0;
      return twin ? found : [...found, report];
    },
  };
}

/** Reads a check's output, line by line. `root` is the checkout's folder, which is taken out of names. */
export function testResultsReader(root: string): RunnerReader {
  const packages = new Map<string, ReturnType<typeof packageReader>>();
  let overflowed = false;
  return {
    push(line) {
      const start = startOf(line).trimEnd();
      // What a terminal would have overwritten is progress.
      const text = plainText(start.slice(start.lastIndexOf("\r") + 1)).trimEnd();
      const [prefix = "", label = ""] = PACKAGE_PREFIX.exec(text) ?? [];
      if (!packages.has(label) && packages.size < MOST_PACKAGES) packages.set(label, packageReader({ root, label }));
      overflowed ||= !packages.has(label);
      const rest = text.slice(prefix.length);
      packages.get(label)?.push(rest, line.length > LONGEST_LINE ? line : rest);
    },
    finish() {
      const results = sumResults([...packages.values()].flatMap((reader) => reader.finish()));
      return results && { ...results, allNamed: results.allNamed && !overflowed };
    },
  };
}
