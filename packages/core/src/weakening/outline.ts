import { type Assertion, assertionsIn } from "./assertions.ts";
import { declarationsIn } from "./declarations.ts";
import { sourceOf } from "./source.ts";
import { shapeOf, spell, type Token } from "./tokens.ts";

/** Ways to keep a test from running, or from failing, each by what a report says of it. */
const ESCAPES = {
  skip: /\b(it|test|describe|suite|context|t|ctx|this|concurrent|each \( .{0,200}? \)) \. (skip|skipIf|runIf|todo|fails|failing|fixme|Skip\w*)\b|\bx(it|test|describe) \(|[{,] (skip|todo) : (?!false)|\b(mark|pytest|unittest|self) \. (skip\w*|xfail|importorskip|expectedFailure|SkipTest)\b|@ (skip\w*|expectedFailure|Disabled|Ignore)\b|# \[ ignore\b|__test__ = False/g,
  only: /\b(it|test|describe|suite|context) \. only\b|\bf(it|describe) \( ""|[{,] only : true/g,
  exit: /\b(process \. exit|sys \. exit|os \. _exit|os \. Exit|pytest \. exit) \( (0 )?\)|\bexit 0\b/g,
  // Only within a test, where these are rare.
  bypass:
    /\breturn(?= ;| }|$| assert| expect| self| None)|\b(catch|except|suppress)\b|\bif (\( )?(false|False|0) [):{]/g,
};
export type Escape = keyof typeof ESCAPES;

/** A test, or with no name all that a file holds outside its tests. */
export interface Unit {
  path: string;
  name: string | null;
  text: string;
  words: Set<string>;
  assertions: Assertion[];
  /** If it runs its assertions over several cases: how many values its lists hold. */
  cases: number | null;
  escapes: Record<Escape, number>;
}

/** Go has no brackets around a list's values. */
function listedValues(path: string, tokens: readonly Token[], assertions: readonly Assertion[]) {
  const asserted = new Set(assertions.flatMap(({ literals }) => literals));
  let [depth, values] = [path.endsWith(".go") ? 1 : 0, 0];
  for (const token of tokens) {
    if (token.kind === "literal" && depth > 0 && !asserted.has(token)) values++;
    depth += token.text === "[" ? 1 : token.text === "]" ? -1 : 0;
  }
  return values;
}

function unitOf(path: string, name: string | null, tokens: Token[], assertions: Assertion[]): Unit {
  const quoted = `"${name}"`;
  const body = tokens.filter(({ text }) => text !== name && text !== quoted);
  const shape = shapeOf(body);
  const occurrences = (escape: Escape) => shape.match(ESCAPES[escape])?.length ?? 0;
  return {
    path,
    name,
    text: spell(body),
    words: new Set(body.filter(({ kind }) => kind !== "sign").map(({ text }) => text)),
    assertions,
    cases:
      name !== null && /\b(each|for(?! await)|forEach|parametrize)\b/.test(shape)
        ? listedValues(path, body, assertions)
        : null,
    escapes: {
      skip: occurrences("skip"),
      only: occurrences("only"),
      exit: occurrences("exit"),
      bypass: name === null ? 0 : occurrences("bypass"),
    },
  };
}

/** A file's tests, and then the rest of it. */
export function outline(path: string, text: string): Unit[] {
  const source = sourceOf(path, text);
  const declarations = declarationsIn(source);
  const tests = declarations.map(({ name, start, end }) =>
    unitOf(path, name, source.tokens.slice(start, end + 1), assertionsIn(source, start, end)),
  );
  // The rest of a Rust file is the code under test.
  if (source.language === "rust") return tests;
  const gaps = [...declarations, { start: source.tokens.length }].map(
    ({ start }, index) => [(declarations[index - 1]?.end ?? -1) + 1, start - 1] as const,
  );
  const rest = gaps.flatMap(([start, end]) => source.tokens.slice(start, end + 1));
  const assertions = gaps.flatMap(([start, end]) => assertionsIn(source, start, end));
  return [...tests, unitOf(path, null, rest, assertions)];
}
