import { endOfBlock } from "./blocks.ts";
import type { Source } from "./source.ts";
import { shapeOf } from "./tokens.ts";

const option = (names: string) =>
  String.raw`\b(it|test|describe|suite) \( ("" )?, \{ [^{}]{0,80}?\b(${names}) : (?!false)`;
const anyOf = (...patterns: string[]) => new RegExp(patterns.join("|"), "g");

/** Ways to keep a test from running, or from failing. They are matched against a shape, in which strings are empty. */
const ESCAPES = {
  skip: anyOf(
    String.raw`\b(it|test|describe|suite|context|t|ctx|this|concurrent) \. (skip|skipIf|runIf|todo|fails|failing|fixme|Skip\w*) [.(]`,
    String.raw`^x(it|test|describe) \(`,
    option("skip|todo"),
    String.raw`\b(mark|pytest|unittest|self) \. (skip\w*|xfail|importorskip|expectedFailure|SkipTest)\b`,
    String.raw`@ (skip\w*|expectedFailure|Disabled|Ignore)\b|# \[ ignore\b|__test__ = False`,
  ),
  only: anyOf(String.raw`\b(it|test|describe|suite|context) \. only\b|^fit \(|\bfdescribe \(`, option("only")),
  exit: anyOf(String.raw`\b(process \. exit|sys \. exit|os \. _exit|os \. Exit|pytest \. exit) \( (0 )?\)|\bexit 0\b`),
};
export type Escape = keyof typeof ESCAPES;

const occurrences = (shape: string, escape: Escape) => shape.match(ESCAPES[escape])?.length ?? 0;

export const escapesIn = (shape: string): Record<Escape, number> => ({
  skip: occurrences(shape, "skip"),
  only: occurrences(shape, "only"),
  exit: occurrences(shape, "exit"),
});

/** Enough for a suite's modifiers, its name and its options. */
const HEADER_TOKENS = 16;

/** The suites and classes that are skipped as a whole. `body` is where their header ends. */
export function skippedSuites(source: Source) {
  const { language, tokens, at, endOfChain, endOfLine } = source;
  const suites: { start: number; body: number; end: number }[] = [];
  for (let start = 0; start < tokens.length; start++) {
    let [body, end] = [start, start];
    if (language === "js" && /^(x?describe|suite|context)$/.test(at(start)))
      while (body < start + HEADER_TOKENS && !/^(=>|function)$/.test(at(body))) body++;
    else if (
      language === "python" &&
      at(start) === "@" &&
      tokens[start]?.column === 0 &&
      at(endOfLine(start) + 1) === "class"
    )
      body = endOfLine(start) + 1;
    if (body === start || occurrences(shapeOf(tokens.slice(start, body)), "skip") === 0) continue;
    end = language === "js" ? endOfChain(start) : endOfBlock(source, body);
    suites.push({ start, body, end });
    start = end;
  }
  return suites;
}
