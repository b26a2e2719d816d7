import { clip } from "../text/clip.ts";
import { plainText } from "../text/terminal.ts";

/** How test runners and compilers announce a failure. */
const CERTAIN =
  /^\s*not ok\b|\bFAIL(?:ED|URES?)?\b|^\s*[✖✗✘×●]\s|Assertion(?:Failed)?Error|^E {3}|^Traceback |panicked at|^panic:|\berror(?: TS\d+|\[E\d+\])|:\d+:(?:\d+:)? (?:fatal )?error\b|^\s*\d+ failing\b/;
const LIKELY =
  /(?:\b|[a-z])(?:error|exception)\b|\b(?:fail(?:ed|ure|s|ing)?|fatal|expected|not found|cannot|denied)\b/i;
const PASSING = /^\s*(?:ok\b|[✓✔√]|PASS\b|--- PASS|=== RUN|# Subtest)|\bPASSED\b|\.\.\. ok$/;

const LINES_BEFORE = 3;
const LINES_AFTER = 25;
const LINE_LIMIT = 400;
const BUDGET = { certain: 9000, likely: 3000, tail: 4000 };

interface Line {
  number: number;
  text: string;
}

/** Keeps the lines around each match until its budget is spent: first failures are the ones worth reading. */
function collector(pattern: RegExp, budget: number, linesAfter: number) {
  const kept: Line[] = [];
  let open = 0;
  return {
    kept,
    offer(line: Line, recent: Line[]) {
      if (budget <= 0) return;
      if (pattern.test(line.text) && !PASSING.test(line.text)) {
        if (open === 0) for (const earlier of recent.slice(-LINES_BEFORE)) take(earlier);
        open = linesAfter + 1;
      }
      if (open === 0) return;
      open--;
      take(line);
    },
  };

  function take(line: Line) {
    kept.push(line);
    budget -= line.text.length + 1;
  }
}

/** Reduces output of any length, in bounded memory, to its failing parts and its end. Short output is kept whole. */
export function failureDigest() {
  const certain = collector(CERTAIN, BUDGET.certain, LINES_AFTER);
  const likely = collector(LIKELY, BUDGET.likely, 5);
  const tail: Line[] = [];
  let tailSize = 0;
  let number = 0;

  return {
    push(raw: string) {
      const line = { number: ++number, text: clip(plainText(raw.slice(0, LINE_LIMIT * 4)), LINE_LIMIT) };
      certain.offer(line, tail);
      likely.offer(line, tail);
      tail.push(line);
      tailSize += line.text.length + 1;
      while (tailSize > BUDGET.tail) tailSize -= (tail.shift()?.text.length ?? 0) + 1;
    },

    text() {
      const lines = [...new Set([...certain.kept, ...likely.kept, ...tail])].toSorted((a, b) => a.number - b.number);
      return lines
        .map((line, index) => {
          const skipped = line.number - (lines[index - 1]?.number ?? 0) - 1;
          return skipped > 0 ? `[… ${skipped} lines left out …]\n${line.text}` : line.text;
        })
        .join("\n");
    },
  };
}
