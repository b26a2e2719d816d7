import { clip } from "../text/clip.ts";
import { sha256Of } from "../text/digest.ts";
import { oneLine } from "../text/terminal.ts";
import { LONGEST_NAME, MOST_NAMES, type TestResults } from "./results.ts";

/** Where a runner ran: the checkout, and the package if a workspace tool named it. */
export interface Origin {
  root: string;
  label?: string;
}

/**
 * Reads one runner's output, and ignores all other lines. Standard output and standard error arrive in no fixed order,
 * so a reader may rely on the order of two lines only if the runner writes both to the same stream.
 */
export interface RunnerReader {
  push(line: string): void;
  finish(): TestResults | null;
}

/** How many levels of suites a name can have. */
export const DEEPEST = 32;

function stableName(parts: readonly (string | undefined)[], { root, label }: Origin) {
  const folder = `${root.replace(/\/$/, "")}/`;
  const joined = [label, ...parts].filter(Boolean).join(" > ");
  const name = oneLine(folder === "/" ? joined : joined.replaceAll(`file://${folder}`, "").replaceAll(folder, ""));
  // Long names often differ only at the end.
  return name.length <= LONGEST_NAME ? name : `${clip(name, LONGEST_NAME - 12)}${sha256Of(name).slice(0, 12)}`;
}

export function makeTally(origin: Origin) {
  const names = new Set<string>();
  const counts = { passed: 0, failed: 0, skipped: 0 };
  return {
    counts,
    /** Names a failure without counting it. A name that comes twice is kept once. */
    name(...parts: (string | undefined)[]) {
      if (names.size <= MOST_NAMES) names.add(stableName(parts, origin));
    },
    hasNames: () => names.size > 0,
    /** `ended` says that the runner came to its summary without leaving tests out. */
    results: (format: string, ended: boolean): TestResults => ({
      formats: [format],
      ...counts,
      failed: Math.max(counts.failed, names.size),
      failures: [...names].slice(0, MOST_NAMES),
      allNamed: ended && names.size === counts.failed && names.size <= MOST_NAMES,
    }),
  };
}

/** For a summary such as "3 failed, 2 passed": gives the sum of the numbers before the given words. */
export function amountsIn(summary: string) {
  const found = [...summary.matchAll(/\b(\d{1,9}) ([a-z]+(?: [a-z]+)?)/g)];
  return (...words: string[]) =>
    found.reduce((sum, [, amount, word = ""]) => (words.includes(word) ? sum + Number(amount) : sum), 0);
}
