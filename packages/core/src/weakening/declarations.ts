import { endOfBlock } from "./blocks.ts";
import type { Source } from "./source.ts";
import type { Language } from "./tokens.ts";

/** Where a test stands among a file's tokens, with its decorators or attributes. */
interface Declaration {
  name: string;
  start: number;
  end: number;
}

type Finder = (source: Source, index: number) => Declaration | undefined;

const JS_TEST = /^[xf]?(it|test|specify)$/;
const JS_MODIFIER = /^(skip|only|todo|each|for|concurrent|sequential|serial|skipIf|runIf|fails|failing|fixme)$/;

const js: Finder = ({ tokens, at, endOf }, start) => {
  if (!JS_TEST.test(at(start)) || (at(start - 1) === "." && at(start - 2) !== "t" && at(start - 2) !== "Deno"))
    return undefined;
  let [end, call] = [start, -1];
  for (;;) {
    if (at(end + 1) === "(") end = endOf((call = end + 1));
    else if (at(end + 1) === "." && JS_MODIFIER.test(at(end + 2))) end += 2;
    else if (at(end) === "each" && tokens[end + 1]?.kind === "literal") end += 1;
    else break;
  }
  return call < 0 ? undefined : { name: at(call + 1).replace(/^"|"$/g, ""), start, end };
};

const python: Finder = (source, index) => {
  const { tokens, at, endOfLine } = source;
  const decorates = at(index) === "@" && tokens[index - 1]?.line !== tokens[index]?.line;
  if (!decorates && at(index) !== "def" && at(index) !== "async") return undefined;
  let head = index;
  // Past a handful of decorators it is no test that a person wrote, and looking on would take quadratic time.
  for (let decorators = 0; at(head) === "@" && decorators < 30; decorators++) head = endOfLine(head) + 1;
  const keyword = at(head) === "async" ? head + 1 : head;
  if (at(keyword) !== "def" || !at(keyword + 1).startsWith("test")) return undefined;
  return { name: at(keyword + 1), start: index, end: endOfBlock(source, keyword) };
};

/** A function whose name is the last word before its parameters. */
function functionFrom({ at, endOf }: Source, start: number, from: number): Declaration | undefined {
  let name = "";
  for (let index = from; at(index) !== "" && index < from + 400; index = endOf(index) + 1) {
    if (at(index) === "{") return { name, start, end: endOf(index) };
    if (at(index + 1) === "(" && at(index - 1) !== "@") name ||= at(index);
  }
  return undefined;
}

const go: Finder = (source, index) =>
  source.at(index) === "func" && /^(Test(?!Main$)|Fuzz|Example)/.test(source.at(index + 1))
    ? functionFrom(source, index, index + 1)
    : undefined;

const rust: Finder = (source, start) => {
  const { at, endOf, tokens } = source;
  let [next, isTest] = [start, false];
  for (let attributes = 0; at(next) === "#" && attributes < 30; attributes++, next = endOf(next + 1) + 1)
    isTest ||= at(next + 2) !== "cfg" && tokens.slice(next + 2, next + 6).some(({ text }) => /^(rs)?test$/.test(text));
  return isTest ? functionFrom(source, start, next) : undefined;
};

const annotated: Finder = (source, index) =>
  /^[@[]$/.test(source.at(index)) && /^(Test|ParameterizedTest|Fact|Theory|TestMethod)$/.test(source.at(index + 1))
    ? functionFrom(source, index, source.at(index) === "[" ? index : index + 2)
    : undefined;

const FINDERS: Partial<Record<Language, Finder>> = { js, python, go, rust, "c-like": annotated };

/** The outermost tests. What is nested in one counts as part of it. */
export function declarationsIn(source: Source) {
  const found: Declaration[] = [];
  for (let index = 0; index < source.tokens.length; index++) {
    const declaration = FINDERS[source.language]?.(source, index);
    if (!declaration) continue;
    found.push(declaration);
    index = Math.max(index, declaration.end);
  }
  return found;
}
