import type { Source } from "./source.ts";
import { shapeOf, spell, type Token } from "./tokens.ts";

export interface Assertion {
  text: string;
  /** It names the very result, where a loose one names only a property of it. */
  exact: boolean;
  literals: Token[];
}

const ASSERTS = /^(expect|expectTypeOf|(debug_)?assert\w*|Assert\w*|ASSERT_\w+|EXPECT_\w+|refute\w*)$/;
/** Methods of a test's context, and what is commonly imported from node:assert. */
const ON_CONTEXT =
  /^(is|not|true|false|ok|truthy|falsy|equal|deepEqual|same|throws|throwsAsync|like|regex|Error|Errorf|Fatal|Fatalf)$/;
const IMPORTED = /^(ok|equal|strictEqual|deepEqual|deepStrictEqual|throws|rejects|raises)$/;

const LOOSE =
  /^(\S+ \. )?(ok|truthy|falsy|assertTrue|assertFalse|assert( !)?) \(|\. (not|ok|notEqual|notStrictEqual|notDeepEqual|notDeepStrictEqual|doesNotThrow|NotNil|NotEmpty) [.(]|\b(toBe(Defined|Truthy|Falsy|TypeOf|InstanceOf|Greater\w+|Less\w+|CloseTo)|assert(Not\w+|IsNot\w*|IsInstance|Greater\w*|Less\w*|AlmostEqual)|assert_ne) [(!]|\btoThrow\w* \( \)|^assert (?![.(])/;
const COMPARES = / (===?|is (?!not))/;
const HEDGED =
  /\b(typeof|isinstance|approx)\b|^assert type \(|\bexpect \. any(thing)? \(|raises \( (Base)?Exception \)/;
const CANNOT_FAIL =
  / (\| \||or) (true|True|1)\b|^assert (True|1)$|^(assert|\S+ \. ok|\S*\s?\.? ?assertTrue)( !)? \( (true|True|1) \)$/;

function startsAssertion({ language, at, tokens }: Source, index: number) {
  if (tokens[index]?.kind !== "word" || /^(def|function|fn|func|import|as)$/.test(at(index - 1))) return false;
  if (at(index) === "assert" && (language === "python" || language === "shell-like")) return true;
  if (!/^[(.!]$/.test(at(index + 1))) return false;
  if (at(index - 1) === "." && !/^(self|t|this|pytest|testing|chai|Assertions)$/.test(at(index - 2))) return false;
  if (ASSERTS.test(at(index)) || IMPORTED.test(at(index))) return true;
  return at(index - 1) === "." ? ON_CONTEXT.test(at(index)) : language === "go" && at(index) === "require";
}

/** Whether it only compares a value with itself. */
function isCircular(tokens: readonly Token[]) {
  const operands = spell(tokens).replace(/^(expect|assert\w*( !| \. \w+)?|\w+) \( (.*) \)$|^assert (.*)$/, "$3$4");
  const [left, right, ...more] = operands.split(/ \) \. to\w+ \( | ===? | , /);
  return left === right && more.length === 0;
}

/** The assertions between two tokens, leaving out those that cannot fail. */
export function assertionsIn(source: Source, start: number, end: number) {
  const found: Assertion[] = [];
  for (let index = start; index <= end; index++) {
    if (!startsAssertion(source, index)) continue;
    const isStatement =
      source.at(index) === "assert" && (source.language === "python" || source.language === "shell-like");
    const last = isStatement ? source.endOfLine(index) : source.endOfChain(index);
    const tokens = source.tokens.slice(index, last + 1);
    const shape = shapeOf(tokens);
    index = last;
    const isBare = shape.startsWith("expect (") && !shape.includes(") .");
    if (isBare || CANNOT_FAIL.test(shape) || isCircular(tokens)) continue;
    found.push({
      text: spell(tokens),
      exact: !HEDGED.test(shape) && (!LOOSE.test(shape) || (COMPARES.test(shape) && !/ (\| \||or) /.test(shape))),
      literals: tokens.filter(({ kind }) => kind === "literal"),
    });
  }
  return found;
}
