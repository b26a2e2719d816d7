import { amountsIn, makeTally, type Origin, type RunnerReader } from "../tally.ts";

export function vitestReader(origin: Origin): RunnerReader {
  const tally = makeTally(origin);
  const { counts } = tally;
  let started = 0;
  let summaries = 0;
  let ended = 0;
  let bailed = false;

  function summarise(text: string, total: number) {
    const amount = amountsIn(text);
    const skipped = amount("skipped", "todo", "expected fail");
    summaries += 1;
    counts.passed += amount("passed");
    counts.failed += amount("failed");
    counts.skipped += skipped;
    bailed ||= amount("passed", "failed") + skipped < total;
  }

  return {
    push(line) {
      if (/^ ?RUN {2}v\d/.test(line)) started += 1;
      if (/^ +Duration {2}\d/.test(line)) ended += 1;

      const failure = /^ ?FAIL {2}(.+)/.exec(line)?.[1];
      // A project's name stands between bars only when there are no colours.
      const name = failure?.replace(/^\|([^|]+)\|/, "$1");
      if (name?.endsWith(" ]") && name.includes(" [ ")) tally.name(name.slice(0, name.indexOf(" [ ")));
      else if (name?.includes(" > ")) tally.name(name);

      // Neither is among the summary's failed tests.
      const others = /^⎯+ Failed Suites (\d{1,9}) ⎯/.exec(line) ?? /^ +Errors {2}(\d{1,9}) errors?$/.exec(line);
      if (others) counts.failed += Number(others[1]);

      const summary = /^ *Tests {2}(?:no tests|(\d.*) \((\d{1,9})\))$/.exec(line);
      if (summary) summarise(summary[1] ?? "", Number(summary[2] ?? 0));
    },
    finish: () =>
      summaries > 0 || tally.hasNames()
        ? tally.results("vitest", summaries > 0 && ended >= Math.max(started, summaries) && !bailed)
        : null,
  };
}
