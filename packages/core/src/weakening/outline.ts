import { type Assertion, assertionsIn } from "./assertions.ts";
import { declarationsIn } from "./declarations.ts";
import { type Escape, escapesIn, skippedSuites } from "./escapes.ts";
import { sourceOf } from "./source.ts";
import { shapeOf, spell, type Token } from "./tokens.ts";

/** A test, or with no name all that a file holds outside its tests. */
export interface Unit {
  path: string;
  name: string | null;
  text: string;
  /** What sets it apart from other tests, its name's words among them. */
  words: Set<string>;
  assertions: Assertion[];
  /** If it runs assertions over several cases: how many values its lists hold. */
  cases: number | null;
  escapes: Record<Escape, number>;
}

const LOOPS = /^(each|for|forEach|parametrize)$/;
const BOILERPLATE =
  /^(it|test|expect|assert\w*|to[A-Z]\w*|\w*[eE]qual|async|await|const|let|def|self|t|func|fn|the|a|an)$/;

/** Go has no brackets around a list's values. */
function listedValues(path: string, tokens: readonly Token[], assertions: readonly Assertion[]) {
  const asserted = new Set(assertions.flatMap(({ literals }) => literals));
  let [depth, values] = [0, 0];
  for (const token of tokens) {
    if (token.kind === "literal" && (depth > 0 || path.endsWith(".go")) && !asserted.has(token)) values++;
    depth += token.text === "[" ? 1 : token.text === "]" ? -1 : 0;
  }
  return values;
}

const loopsIn = (tokens: readonly Token[]) =>
  tokens.some(({ text }, index) => LOOPS.test(text) && tokens[index + 1]?.text !== "await");

function unitOf(path: string, name: string | null, tokens: Token[], assertions: Assertion[], loops: boolean): Unit {
  const quoted = `"${name}"`;
  const body = tokens.filter(({ text }) => text !== name && text !== quoted);
  const words = [
    ...body.filter(({ kind }) => kind !== "sign").map(({ text }) => text),
    ...(name?.split(/[\s_]+/) ?? []),
  ];
  return {
    path,
    name,
    text: spell(body),
    words: new Set(words.filter((word) => !BOILERPLATE.test(word))),
    assertions,
    cases: loops ? listedValues(path, body, assertions) : null,
    escapes: escapesIn(shapeOf(body)),
  };
}

/** A file's tests, and then the rest of it. */
export function outline(path: string, text: string): Unit[] {
  const source = sourceOf(path, text);
  const declarations = declarationsIn(source);
  /** For each token: its test, from 1, or -1 in the header of a skipped suite. */
  const owners = new Int32Array(source.tokens.length);
  const skipped = new Uint8Array(source.tokens.length);
  for (const { start, body, end } of skippedSuites(source)) {
    owners.fill(-1, start, body);
    skipped.fill(1, start, end);
  }
  declarations.forEach(({ start, end }, index) => owners.fill(index + 1, start, end + 1));
  const assertions = Array.from({ length: declarations.length + 1 }, (): Assertion[] => []);
  for (const assertion of assertionsIn(source)) assertions[owners[assertion.start] ?? 0]?.push(assertion);

  const tests = declarations.map(({ name, start, end }, index) => {
    const tokens = source.tokens.slice(start, end + 1);
    const unit = unitOf(path, name, tokens, assertions[index + 1] ?? [], loopsIn(tokens));
    unit.escapes.skip += skipped[start] ?? 0;
    return unit;
  });
  // The rest of a Rust file is the code under test, and that of a Go file begins with its imports.
  if (source.language === "rust") return tests;
  const rest = source.tokens.filter((_, index) => owners[index] === 0);
  return [...tests, unitOf(path, null, rest, assertions[0] ?? [], source.language !== "go" && loopsIn(source.tokens))];
}
