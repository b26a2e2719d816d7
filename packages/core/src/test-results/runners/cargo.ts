import { MOST_NAMES } from "../results.ts";
import { amountsIn, makeTally, type Origin, type RunnerReader } from "../tally.ts";

/**
 * `cargo test`. Binaries list their failures on standard output, and cargo names each binary that failed on standard
 * error, so the two are paired by their order.
 */
export function cargoReader(origin: Origin): RunnerReader {
  const tally = makeTally(origin);
  const { counts } = tally;
  const failures: { binary: number; test: string }[] = [];
  const targets: string[] = [];
  let listed: string[] | undefined;
  let failedBinaries = 0;
  let started = 0;
  let summaries = 0;
  let ranAllTargets = true;
  let notBuilt = 0;

  function summarise(line: string) {
    const amount = amountsIn(line);
    counts.passed += amount("passed");
    counts.failed += amount("failed");
    counts.skipped += amount("ignored", "filtered out");
    summaries += 1;
    if (amount("failed") > 0) {
      const room = MOST_NAMES + 1 - failures.length;
      failures.push(...(listed ?? []).slice(0, room).map((test) => ({ binary: failedBinaries, test })));
      failedBinaries += 1;
    }
    listed = undefined;
  }

  return {
    push(line) {
      if (/^running \d+ tests?$/.test(line)) started += 1;
      // The heading comes twice: above the tests' output, and above their names.
      if (line === "failures:") listed = [];
      if (listed && listed.length <= MOST_NAMES && /^ {4}\S/.test(line)) listed.push(line.replace(/ \(line \d+\)/, ""));
      if (/^test result: (?:ok|FAILED)\. \d+ passed;/.test(line)) summarise(line);

      const target = /^error: (?:doc)?test failed, to rerun pass [`'](.+)[`']$/.exec(line)?.[1];
      if (target && targets.length <= MOST_NAMES) targets.push(target);
      // Without --no-fail-fast, the first binary that fails is the last to run.
      if (target) ranAllTargets = target === "--doc";
      if (/^error: \d+ targets? failed:$/.test(line)) ranAllTargets = true;

      const crate = /^error: could not compile (`[^`]+` \((?:\w+ test|test "[^"]+"|bin "[^"]+" test)\))/.exec(
        line,
      )?.[1];
      if (!crate) return;
      notBuilt += 1;
      tally.name(crate);
    },
    finish() {
      if (summaries + notBuilt === 0) return null;
      for (const { binary, test } of failures) tally.name(targets[binary], test.trim());
      // A binary that crashed has no summary.
      counts.failed += notBuilt + Math.max(targets.length - failedBinaries, 0);
      const ended = summaries >= started && notBuilt === 0 && targets.length === failedBinaries;
      return tally.results("cargo", ended && ranAllTargets);
    },
  };
}
