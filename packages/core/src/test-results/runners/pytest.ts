import { amountsIn, makeTally, type Origin, type RunnerReader } from "../tally.ts";

const SUMMARY = /^(?:=+ )?(no tests ran|\d+ [a-z][\w ,]*) in [\d.]+s(?: \([\d:]+\))?(?: =+)?$/;
const OUTCOME = /^no tests ran|^\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|errors?|warnings?)\b/;

/** A message follows the id after " - ", which a parameter in brackets may contain too. */
function testId(entry: string) {
  const dash = entry.indexOf(" - ");
  if (dash < 0) return entry;
  if (!entry.slice(0, dash).includes("[")) return entry.slice(0, dash);
  const end = entry.indexOf("] - ");
  return end < 0 ? entry : entry.slice(0, end + 1);
}

export function pytestReader(origin: Origin): RunnerReader {
  const tally = makeTally(origin);
  const { counts } = tally;
  let started = 0;
  let summaries = 0;
  let listing = false;
  let interrupted = false;

  return {
    push(line) {
      if (/^=+ test session starts =/.test(line)) started += 1;
      if (/^=+ short test summary info =/.test(line)) listing = true;
      if (/^!+ .+ !+$/.test(line)) interrupted = true;

      const entry = listing && /^(?:FAILED|ERROR) (\S.*)/.exec(line)?.[1];
      if (entry) tally.name(testId(entry));

      const summary = SUMMARY.exec(line)?.[1];
      if (!summary || !OUTCOME.test(summary)) return;
      const amount = amountsIn(summary);
      counts.passed += amount("passed", "xpassed");
      counts.failed += amount("failed", "error", "errors");
      counts.skipped += amount("skipped", "xfailed", "deselected");
      summaries += 1;
      listing = false;
    },
    finish: () =>
      summaries > 0 || tally.hasNames()
        ? tally.results("pytest", summaries >= Math.max(started, 1) && !listing && !interrupted)
        : null,
  };
}
