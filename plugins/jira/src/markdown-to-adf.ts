import { Lexer, type MarkedToken, type Token, type Tokens, type TokensList } from "marked";
import { type Mark, type Node, paragraph, text } from "./adf.ts";

/** Jira itself takes a third of this, unless it has been set otherwise. */
const MAX_CHARACTERS = 100_000;
/** Of one paragraph, item or quote. */
const MAX_STYLED_CHARACTERS = 20_000;
const MAX_DEPTH = 16;

const MARKS = { strong: "strong", em: "em", del: "strike" };

const lines = (value: string, marks: Mark[] = []) =>
  value.split("\n").flatMap((line, at) => [...(at > 0 ? [{ type: "hardBreak" }] : []), ...text(line, marks)]);

const adding = (marks: Mark[], mark: Mark) => [...marks.filter(({ type }) => type !== mark.type), mark];

function inline(tokens: Token[], marks: Mark[] = []): Node[] {
  return (tokens as MarkedToken[]).flatMap((token) => {
    switch (token.type) {
      case "strong":
      case "em":
      case "del":
        return inline(token.tokens, adding(marks, { type: MARKS[token.type] }));
      case "link":
        return inline(token.tokens, adding(marks, { type: "link", attrs: { href: token.href } }));
      // Code may have no other mark than a link.
      case "codespan":
        return text(token.text, [...marks.filter(({ type }) => type === "link"), { type: "code" }]);
      case "br":
        return { type: "hardBreak" };
      case "escape":
        return text(token.text, marks);
      case "text":
        return token.tokens ? inline(token.tokens, marks) : lines(token.text, marks);
      default:
        return lines(token.raw, marks);
    }
  });
}

/** A list's item or a quote may hold only paragraphs, lists and code. */
function nested(tokens: Token[]): Node[] {
  const nodes = (tokens as MarkedToken[]).flatMap((token) =>
    ["heading", "blockquote", "table", "hr"].includes(token.type) ? paragraph(lines(token.raw.trim())) : block(token),
  );
  return nodes[0]?.type === "paragraph" || nodes[0]?.type === "codeBlock" ? nodes : [paragraph([]), ...nodes];
}

function item({ tokens, task, checked }: Tokens.ListItem): Node {
  const content = nested(tokens.filter(({ type }) => type !== "checkbox"));
  const isBoxed = (node: Node | undefined) => /^\[[ xX]\] /.test(node?.content?.[0]?.text ?? "");
  if (task && !isBoxed(content[0])) content[0]?.content?.unshift(...text(checked ? "[x] " : "[ ] "));
  return { type: "listItem", content };
}

const row = (type: string, cells: Tokens.TableCell[]): Node => ({
  type: "tableRow",
  content: cells.map(({ tokens }) => ({ type, content: [paragraph(inline(tokens))] })),
});

function block(token: MarkedToken): Node[] {
  switch (token.type) {
    case "space":
      return [];
    case "paragraph":
      return [paragraph(inline(token.tokens))];
    case "text":
      return [paragraph(inline([token]))];
    case "heading":
      return [{ type: "heading", attrs: { level: token.depth }, content: inline(token.tokens) }];
    case "code":
      return [{ type: "codeBlock", attrs: token.lang ? { language: token.lang } : {}, content: text(token.text) }];
    case "blockquote":
      return [{ type: "blockquote", content: nested(token.tokens) }];
    case "hr":
      return [{ type: "rule" }];
    case "list": {
      const content = token.items.map(item);
      return [
        token.ordered
          ? { type: "orderedList", attrs: { order: Number(token.start) }, content }
          : { type: "bulletList", content },
      ];
    }
    case "table":
      return [
        {
          type: "table",
          content: [row("tableHeader", token.header), ...token.rows.map((cells) => row("tableCell", cells))],
        },
      ];
    default:
      return [paragraph(lines(token.raw.trim()))];
  }
}

/** Leaves as text what is too long or too deep, because marked would take quadratic time over it or run out of stack. */
class BoundedLexer extends Lexer {
  private depth = 0;

  private within(source: string, tokens: Token[], read: () => Token[]) {
    if (this.depth > MAX_DEPTH || source.length > MAX_STYLED_CHARACTERS) {
      tokens.push({ type: "text", raw: source, text: source });
      return tokens;
    }
    this.depth++;
    const found = read();
    this.depth--;
    return found;
  }

  override inlineTokens(source: string, tokens: Token[] = []) {
    return this.within(source, tokens, () => super.inlineTokens(source, tokens));
  }

  override blockTokens(source: string, tokens?: Token[], clipped?: boolean): Token[];
  override blockTokens(source: string, tokens?: TokensList, clipped?: boolean): TokensList;
  override blockTokens(source: string, tokens: Token[] = [], clipped?: boolean) {
    const read = () => super.blockTokens(source, tokens, clipped);
    return tokens === this.tokens ? read() : this.within(source, tokens, read);
  }
}

export const blocksOf = (markdown: string) =>
  markdown.length > MAX_CHARACTERS
    ? [paragraph(lines(markdown))]
    : (new BoundedLexer().lex(markdown) as MarkedToken[]).flatMap(block);
