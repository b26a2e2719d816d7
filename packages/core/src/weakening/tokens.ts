export interface Token {
  kind: "word" | "literal" | "sign";
  /** Strings all get double quotes, so that a formatter changes nothing. */
  text: string;
  line: number;
  column: number;
}

export type Language = "js" | "python" | "go" | "rust" | "c-like" | "shell-like";

const LANGUAGES: [RegExp, Language][] = [
  [/\.([cm]?[jt]sx?|vue|svelte)$/, "js"],
  [/\.py$/, "python"],
  [/\.go$/, "go"],
  [/\.rs$/, "rust"],
  [/\.(rb|sh)$/, "shell-like"],
];

export const languageOf = (path: string) => LANGUAGES.find(([pattern]) => pattern.test(path))?.[1] ?? "c-like";

// Whatever is left open runs to the end of its line or of the file, so that no text is scanned twice.
const SLASH_COMMENT = String.raw`\/\/.*|\/\*[^]*?(?:\*\/|$)`;
const HASH_COMMENT = "#.*";
const quoted = (quote: string) => String.raw`${quote}(?:[^${quote}\\\n]|\\[^])*${quote}?`;
const QUOTED = `${quoted('"')}|${quoted("'")}`;
const BACKTICKS = "`(?:[^`\\\\]|\\\\[^])*`?";
const PATTERN = String.raw`\/(?<=[(,=:] ?\/)(?:[^\/\\\n]|\\.){1,200}\/`;

const SYNTAX: Record<Language, [comment: string, string: string]> = {
  js: [SLASH_COMMENT, `${QUOTED}|${BACKTICKS}|${PATTERN}`],
  python: [HASH_COMMENT, `"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|${QUOTED}`],
  go: [SLASH_COMMENT, `${QUOTED}|\`[^\`]*\`?`],
  rust: [SLASH_COMMENT, String.raw`r#"[^]*?(?:"#|$)|"(?:[^"\\]|\\[^])*"?|'(?:[^'\\]|\\.)'`],
  "c-like": [SLASH_COMMENT, QUOTED],
  "shell-like": [HASH_COMMENT, QUOTED],
};

const CONSTANT = /^(\d|(true|false|True|False|None|null|nil|undefined)$)/;

/** Source as words, literals and signs, without comments and layout. It knows no grammar, and accepts any text. */
export function tokenize(text: string, language: Language): Token[] {
  const [comment, string] = SYNTAX[language];
  const scanner = new RegExp(
    String.raw` *(?:(\s+|${comment})|(${string})|(\d[\w.]*|[\w$\u0080-\uffff]+)|([=!]==?|=>|[^]))`,
    "y",
  );
  const tokens: Token[] = [];
  let [line, lineStart] = [0, 0];
  for (let match; (match = scanner.exec(text));) {
    const found = match[1] ?? match[2] ?? match[3] ?? match[4] ?? "";
    const start = scanner.lastIndex - found.length;
    const column = start - lineStart;
    if (match[4]) tokens.push({ kind: "sign", text: found, line, column });
    else if (match[3]) tokens.push({ kind: CONSTANT.test(found) ? "literal" : "word", text: found, line, column });
    else if (match[2]) tokens.push({ kind: "literal", text: found.replace(/^['`]|['`]$/g, '"'), line, column });
    // A line break inside a string, or after a backslash, does not end its statement.
    else if (found.includes("\n") && tokens.at(-1)?.text !== "\\") {
      line++;
      lineStart = start + found.lastIndexOf("\n") + 1;
    }
  }
  return tokens;
}

const closes = (text: string | undefined) => text === ")" || text === "]" || text === "}";

/** For each opening bracket, the index of its partner. One that is never closed reaches to the end. */
export function pairBrackets(tokens: readonly Token[]) {
  const pairs = new Map<number, number>();
  const open: number[] = [];
  tokens.forEach(({ kind, text }, index) => {
    if (kind !== "sign") return;
    if ("([{".includes(text)) open.push(index);
    else if (closes(text) && open.length > 0) pairs.set(open.pop() ?? 0, index);
  });
  for (const index of open) pairs.set(index, tokens.length - 1);
  return pairs;
}

/** One line that stays the same through a formatter: no semicolons, and no commas before a closing bracket. */
export const spell = (tokens: readonly Token[]) =>
  tokens
    .filter(({ text }, index) => text !== ";" && !(text === "," && closes(tokens[index + 1]?.text)))
    .map(({ text }) => text)
    .join(" ");

/** The same with every string emptied, so that patterns do not match what a string merely says. */
export const shapeOf = (tokens: readonly Token[]) =>
  tokens.map(({ kind, text }) => (kind === "literal" && !CONSTANT.test(text) ? '""' : text)).join(" ");
