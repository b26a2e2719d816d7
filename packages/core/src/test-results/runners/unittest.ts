import { amountsIn, makeTally, type Origin, type RunnerReader } from "../tally.ts";

export function unittestReader(origin: Origin): RunnerReader {
  const tally = makeTally(origin);
  const { counts } = tally;
  let ran: number | undefined;
  let summarised = false;

  return {
    push(line) {
      const name = /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\w+ \([\w.]+\).*)/.exec(line)?.[1];
      if (name) tally.name(name);

      const total = /^Ran (\d{1,9}) tests? in [\d.]+s$/.exec(line);
      if (total) ran = Number(total[1]);

      const verdict = /^(?:OK|FAILED|NO TESTS RAN)(?: \((.*)\))?$/.exec(line);
      if (!verdict || ran === undefined) return;
      const parts = (verdict[1] ?? "").split(", ").map((part) => part.split("=").toReversed().join(" "));
      const amount = amountsIn(parts.join(", "));
      const failed = amount("failures", "errors", "unexpected successes");
      const skipped = amount("skipped", "expected failures");
      // Each failing subtest is a failure, though their test ran once.
      counts.passed += Math.max(ran - failed - skipped, 0);
      counts.failed += failed;
      counts.skipped += skipped;
      summarised = true;
      ran = undefined;
    },
    finish: () => (summarised ? tally.results("unittest", ran === undefined) : null),
  };
}
