import { amountsIn, makeTally, type Origin, type RunnerReader } from "../tally.ts";

export function jestReader(origin: Origin): RunnerReader {
  const tally = makeTally(origin);
  const { counts } = tally;
  let failingFile: string | undefined;
  let repeating = false;
  let summarised = false;
  let bailed = false;

  function readFailure(title: string) {
    if (title === "Console") return;
    if (title !== "Test suite failed to run") return tally.name(failingFile, title.replaceAll(" › ", " > "));
    counts.failed += 1;
    tally.name(failingFile);
  }

  return {
    push(line) {
      const [, verdict, file] = /^ ?(PASS|FAIL) {1,2}(\S.*)/.exec(line) ?? [];
      if (file) failingFile = verdict === "FAIL" ? file.replace(/ \([\d.]+ (?:m?s|MB)\b[^()]*\)$/, "") : undefined;

      const title = /^ {2}● (\S.*)/.exec(line)?.[1];
      if (title && failingFile && !repeating) readFailure(title);

      if (line === "Summary of all failing tests") repeating = true;
      if (line.startsWith("Test Suites: ")) {
        const [, ran, total] = /\b(\d{1,9}) of (\d{1,9}) total$/.exec(line) ?? [];
        bailed ||= Number(ran) + amountsIn(line)("skipped") < Number(total);
      }
      if (/^Tests: +\d/.test(line) && line.endsWith(" total")) {
        const amount = amountsIn(line);
        counts.passed += amount("passed");
        counts.failed += amount("failed");
        counts.skipped += amount("skipped", "todo");
        summarised = true;
        repeating = false;
        failingFile = undefined;
      }
    },
    finish: () => (summarised || tally.hasNames() ? tally.results("jest", summarised && !bailed) : null),
  };
}
