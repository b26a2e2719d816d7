import { type Language, languageOf, pairBrackets, type Token, tokenize } from "./tokens.ts";

export interface Source {
  language: Language;
  tokens: Token[];
  at(index: number): string;
  /** The closing bracket of the one that opens here. Any other token is its own end. */
  endOf(index: number): number;
  /** The last token of a chain of calls and members, such as `expect(a).not.toBe(b)`. */
  endOfChain(index: number): number;
  /** The last token of a line, with all that its brackets hold. */
  endOfLine(index: number): number;
}

export function sourceOf(path: string, text: string): Source {
  const language = languageOf(path);
  const tokens = tokenize(text, language);
  const pairs = pairBrackets(tokens);
  const at = (index: number) => tokens[index]?.text ?? "";
  const endOf = (index: number) => pairs.get(index) ?? index;
  return {
    language,
    tokens,
    at,
    endOf,
    endOfChain(index) {
      for (let end = index; ;) {
        if (at(end + 1) === "(") end = endOf(end + 1);
        else if (at(end + 1) === "." && tokens[end + 2]) end += 2;
        else if (language === "rust" && at(end + 1) === "!") end += 1;
        else return end;
      }
    },
    endOfLine(index) {
      let end = endOf(index);
      while (tokens[end + 1] && tokens[end + 1]?.line === tokens[end]?.line) end = endOf(end + 1);
      return end;
    },
  };
}
