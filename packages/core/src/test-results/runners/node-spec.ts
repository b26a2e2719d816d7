import { MOST_NAMES } from "../results.ts";
import { DEEPEST, makeTally, type Origin, type RunnerReader } from "../tally.ts";

const RESULT = /^( *)([✔✖﹣⚠]) (.*) \([\d.]+ms\)( # .*)?$/;

/** node:test's `spec` reporter. Its tree gives a failure's suites, and the list after the summary gives its file. */
export function nodeSpecReader(origin: Origin): RunnerReader {
  const tally = makeTally(origin);
  const { counts } = tally;
  const suites: string[] = [];
  const unlisted: { title: string; suites: string[] }[] = [];
  let running = false;
  let failedParents = 0;
  let failedBySummary = 0;
  let summarised = false;
  let file: string | undefined;

  function readTree(depth: number, mark: string, title: string, excused: boolean) {
    const isParent = suites[depth] === title;
    suites.length = Math.min(suites.length, depth);
    running = true;
    if (mark !== "✖" || excused) return;
    if (isParent) failedParents += 1;
    else if (unlisted.length <= MOST_NAMES) unlisted.push({ title, suites: [...suites] });
  }

  function readListed(title: string) {
    const index = unlisted.findIndex((failure) => failure.title === title);
    const [failure] = index < 0 ? [] : unlisted.splice(index, 1);
    counts.failed += 1;
    // A file that did not load is a test named after it.
    if (file && title.endsWith(file)) tally.name(file);
    else tally.name(file, ...(failure?.suites ?? []), title);
  }

  function readSummary(word: string, amount: number) {
    if (word === "pass") counts.passed += amount;
    if (word === "skipped" || word === "todo") counts.skipped += amount;
    if (word === "fail" || word === "cancelled") failedBySummary += amount;
    if (word !== "todo") return;
    summarised = true;
    running = false;
  }

  return {
    push(line) {
      const [, indent = "", mark, title = "", directive] = RESULT.exec(line) ?? [];
      if (file && line.startsWith("✖ ")) {
        // A cancelled test has no duration.
        if (!directive) readListed(mark ? title : line.slice(2));
      } else if (mark && !file) readTree(indent.length >> 1, mark, title, directive !== undefined);
      file = /^test at (.+):\d+:\d+$/.exec(line)?.[1];

      const [, suiteIndent = "", suite] = /^( *)▶ (.+)/.exec(line) ?? [];
      if (suite && suiteIndent.length < 2 * DEEPEST) suites.splice(suiteIndent.length >> 1, DEEPEST, suite);

      const [, word, amount] = /^ℹ (pass|fail|cancelled|skipped|todo) (\d{1,9})$/.exec(line) ?? [];
      if (word) readSummary(word, Number(amount));
    },
    finish() {
      // Other tools print ticks and durations too.
      if (!summarised) return null;
      for (const failure of unlisted) tally.name(...failure.suites, failure.title);
      const listedAll = unlisted.length === 0 && counts.failed + failedParents >= failedBySummary;
      if (!listedAll) counts.failed = Math.max(counts.failed, failedBySummary);
      return tally.results("node:test", listedAll && !running);
    },
  };
}
