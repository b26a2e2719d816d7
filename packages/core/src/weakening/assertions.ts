import { detoursIn } from "./blocks.ts";
import type { Source } from "./source.ts";
import { shapeOf, spell, type Token } from "./tokens.ts";

export interface Assertion {
  /** Among the file's tokens. */
  start: number;
  text: string;
  /** `exact` names the very result, `partial` names parts of it, and `loose` only a property. */
  strength: "exact" | "partial" | "loose";
  literals: Token[];
  /** The ways in which its test can pass although it does not hold. */
  detours: number;
}

const ASSERTS = /^(expect|expectTypeOf|(debug_)?assert\w*|Assert\w*|ASSERT_\w+|EXPECT_\w+|refute\w*)$/;
/** Methods of a test's context, and what is commonly imported from node:assert. */
const ON_CONTEXT = /^(is|not|true|false|truthy|falsy|same|throwsAsync|like|regex|Error|Errorf|Fatal|Fatalf)$/;
const IMPORTED = /^(ok|equal|strictEqual|deepEqual|deepStrictEqual|throws|rejects|raises)$/;

const LOOSE = [
  /^(ok|truthy|falsy|assertTrue|assertFalse|assert( !)?) \(|^assert (?![.(])/,
  /\. (ok|notEqual|notStrictEqual|notDeepEqual|notDeepStrictEqual|doesNotThrow|match|NotNil|NotEmpty|Contains) \(/,
  /\. not \. to(Be|Equal|StrictEqual|BeNull|BeUndefined) \(|\btoThrow\w* \( \)/,
  /\bto(Contain\w*|Match|Be(Defined|Truthy|Falsy|TypeOf|InstanceOf|OneOf|Greater\w+|Less\w+|CloseTo)) \(/,
  /\b(assert(In|Not\w+|IsNot\w*|IsInstance|Greater\w*|Less\w*|AlmostEqual|_called|_called_once)|assert_ne) [(!]/,
  /^if [^{]*[<>]/,
];
const VAGUE = /\b(typeof|isinstance|approx)\b|^assert type \(|raises \( (Base)?Exception \)/;
const PARTIAL = /\btoMatchObject \(|\bexpect \. (any|anything|\w+Containing|stringMatching) \(/;
const COMPARES = / (===?|is (?!not))/;
const CANNOT_FAIL =
  / (\| \||or) (true|True|1)\b|^assert (True|1)$|^(assert( \. ok| !)?|ok|assertTrue) \( (true|True|1) \)$/;

function startsAssertion({ language, at, tokens }: Source, index: number) {
  if (tokens[index]?.kind !== "word" || /^(def|function|fn|func|import|as)$/.test(at(index - 1))) return false;
  if (at(index) === "assert" && (language === "python" || language === "shell-like")) return true;
  if (!/^[(.!]$/.test(at(index + 1))) return false;
  if (at(index - 1) !== ".")
    return ASSERTS.test(at(index)) || IMPORTED.test(at(index)) || (language === "go" && at(index) === "require");
  // In Rust, `.expect` unwraps a result.
  if (ASSERTS.test(at(index))) return language !== "rust";
  return /^(t|pytest)$/.test(at(index - 2)) && (IMPORTED.test(at(index)) || ON_CONTEXT.test(at(index)));
}

function extentOf({ language, tokens, at, endOf, endOfChain, endOfLine }: Source, index: number) {
  if (at(index) === "assert" && (language === "python" || language === "shell-like"))
    return [index, endOfLine(index)] as const;
  // Each link of a chain such as supertest's is an assertion of its own.
  if (at(index) === "expect" && at(index - 2) === ")" && at(index - 1) === ".")
    return [index, endOf(index + 1)] as const;
  // What Go asserts is the condition under which it reports a failure.
  if (language === "go" && at(index - 3) === "{")
    for (let first = index - 3; first > index - 200 && tokens[first]?.line === tokens[index - 3]?.line; first--)
      if (at(first) === "if") return [first, endOfChain(index)] as const;
  return [index, endOfChain(index)] as const;
}

/** Whether it only compares a value with itself. */
function isCircular(text: string) {
  const operands = text.replace(/^(expect|assert\w*( !| \. \w+)?|\w+) \( (.*) \)$|^assert (.*)$/, "$3$4");
  const [left, right, ...more] = operands.split(/ \) \. to\w+ \( | ===? | , /);
  return left === right && more.length === 0;
}

function cannotFail(shape: string, text: string, before: string) {
  const lacksMatcher = before !== "." && shape.startsWith("expect (") && !shape.includes(") .");
  const isNotAwaited = /\. (rejects|resolves) [.(]/.test(shape) && !/^(await|return|=>|=|\[|,|\()$/.test(before);
  return lacksMatcher || isNotAwaited || CANNOT_FAIL.test(shape) || isCircular(text);
}

function strengthOf(shape: string): Assertion["strength"] {
  const compares = COMPARES.test(shape) && !/ (\| \||or) /.test(shape);
  if (VAGUE.test(shape) || (!compares && LOOSE.some((pattern) => pattern.test(shape)))) return "loose";
  return PARTIAL.test(shape) ? "partial" : "exact";
}

/** A file's assertions in order, leaving out those that cannot fail. */
export function assertionsIn(source: Source): Assertion[] {
  const found: Omit<Assertion, "detours">[] = [];
  const ends = new Set<number>();
  for (let index = 0; index < source.tokens.length; index++) {
    if (!startsAssertion(source, index)) continue;
    const [start, end] = extentOf(source, index);
    const tokens = source.tokens.slice(start, end + 1);
    const [shape, text] = [shapeOf(tokens), spell(tokens)];
    index = end;
    ends.add(end);
    if (cannotFail(shape, text, source.at(start - 1))) continue;
    found.push({ start, text, strength: strengthOf(shape), literals: tokens.filter(({ kind }) => kind === "literal") });
  }
  const detours = detoursIn(source, (index) => source.language === "go" && ends.has(index));
  return found.map((assertion) => ({ ...assertion, detours: detours[assertion.start] ?? 0 }));
}
