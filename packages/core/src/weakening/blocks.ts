import type { Source } from "./source.ts";

/** Conditions and headers are short. Past this many tokens, the text is nothing that a person wrote. */
const MAX_HEADER = 200;
const MAX_DEPTH = 40;

/** The last token of the block that a keyword such as `if`, `def` or `=>` begins. */
export function endOfBlock({ language, tokens, at, endOf, endOfLine }: Source, keyword: number) {
  if (language === "python") {
    const first = at(keyword - 1) === "async" ? keyword - 1 : keyword;
    let end = endOfLine(keyword);
    while ((tokens[end + 1]?.column ?? 0) > (tokens[first]?.column ?? 0)) end = endOfLine(end + 1);
    return end;
  }
  if (at(keyword) === "=>") return at(keyword + 1) === "{" ? endOf(keyword + 1) : keyword;
  if (at(keyword) === "if" && at(keyword + 1) === "(" && language !== "go" && language !== "rust") {
    const body = endOf(keyword + 1) + 1;
    return at(body) === "{" ? endOf(body) : endOfLine(body);
  }
  for (let index = keyword + 1; index < keyword + MAX_HEADER; index = endOf(index) + 1)
    if (at(index) === "{") return endOf(index);
  return keyword;
}

/**
 * For each token, how many ways there are to get past it, or to survive its failure: the `if` and `try` blocks that it is
 * in, and the bare returns before it. `isAsserted` tells the returns that merely follow a reported failure.
 */
export function detoursIn(source: Source, isAsserted: (index: number) => boolean) {
  const { tokens, at } = source;
  const steps = new Int32Array(tokens.length + 2);
  const cover = (from: number, to: number) => {
    steps[from] = (steps[from] ?? 0) + 1;
    steps[to + 1] = (steps[to + 1] ?? 0) - 1;
  };
  const open: { end: number; isFunction: boolean }[] = [];
  tokens.forEach(({ kind, text, line, column }, index) => {
    while ((open.at(-1)?.end ?? Infinity) < index) open.pop();
    if (kind === "literal" || at(index - 1) === "." || open.length > MAX_DEPTH) return;
    const isFunction = /^(def|function|func|fn|=>)$/.test(text);
    const isStatement = source.language !== "python" || column === 0 || tokens[index - 1]?.line !== line;
    if (isFunction || (isStatement && /^(if|try|with)$/.test(text))) {
      const end = endOfBlock(source, index);
      open.push({ end, isFunction });
      const swallows =
        text === "with"
          ? `${at(index + 1)} ${at(index + 3)}`.includes("suppress")
          : /^(catch|except)$/.test(at(end + 1));
      if (text === "if" || (!isFunction && swallows)) cover(index + 1, end);
    } else if (
      text === "return" &&
      (/^[;}]$/.test(at(index + 1)) || tokens[index + 1]?.line !== line) &&
      !isAsserted(index - 1)
    )
      cover(index, open.findLast((block) => block.isFunction)?.end ?? tokens.length);
  });
  for (let index = 1; index < steps.length; index++) steps[index] = (steps[index] ?? 0) + (steps[index - 1] ?? 0);
  return steps;
}
