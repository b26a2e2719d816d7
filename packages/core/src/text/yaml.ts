import { CST, type Document, Lexer, LineCounter, parseDocument, Parser } from "yaml";
import { excessIn, MAX_DEPTH } from "./bulk.ts";

const MAX_TOKENS = 200_000;
/** The library compares each key with all before it, and looks for each alias's anchor among all nodes. */
const MAX_ENTRIES = 2000;
const MAX_ALIASES = 1000;

function isOverfull(open: CST.Token) {
  const [extra, further] = "items" in open ? open.items.slice(MAX_ENTRIES) : [];
  // The last entry may be only a comma, an indent or a comment.
  return Boolean(further ?? extra?.key ?? extra?.value);
}

/** Stops at the first token that is too much. */
function checkSize(text: string) {
  const parser = new Parser();
  let [tokens, aliases] = [0, 0];
  for (const token of new Lexer().lex(text)) {
    if (++tokens > MAX_TOKENS) throw new Error("it has more than 200,000 tokens of YAML");
    if (CST.tokenType(token) === "alias" && ++aliases > MAX_ALIASES) throw new Error("it has more than 1,000 aliases");
    Array.from(parser.next(token));
    // The stack also holds the document and a scalar.
    if (parser.stack.length > MAX_DEPTH + 2) throw new Error(`it nests more than ${MAX_DEPTH} levels deep`);
    if (parser.stack.some(isOverfull)) throw new Error("it has a list or a mapping of more than 2,000 entries");
  }
}

/** A document and its data, both of a size that can be worked on. Throws what is wrong, with the faulty line below it. */
export function readYaml(
  text: string,
  options: Parameters<typeof parseDocument>[1] = {},
): { document: Document; data: unknown } {
  checkSize(text);
  const { lineCounter = new LineCounter() } = options;
  // The library would search its line for each error, and a long line can have thousands.
  const quiet = { lineCounter, prettyErrors: false, logLevel: "error", resolveKnownTags: false } as const;
  const document = parseDocument(text, { ...quiet, ...options });
  const [error] = document.errors;
  if (error) {
    const { line, col } = lineCounter.linePos(error.pos[0]);
    throw new Error(`${error.message} at line ${line}, column ${col}\n${text.split("\n", line).at(-1)}`);
  }
  const data: unknown = document.toJS();
  const excess = excessIn(data);
  if (excess) throw new Error(`it ${excess}`);
  return { document, data };
}
