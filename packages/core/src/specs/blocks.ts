import { Lexer, type Token, Tokenizer, type Tokens } from "marked";

/** marked copies an item once for each of its lines, so a list is read in pieces. */
const LIST_PIECE_CHARACTERS = 20_000;

/** A list whose one item is longer than a piece gets the item's other lines, which are known by their indent. */
function withWholeItem(list: Tokens.List, item: Tokens.ListItem, rest: string): Tokens.List {
  const indent = /^ *\S+(?: {1,4}(?=\S)|\s)/.exec(item.raw)?.[0].length ?? 2;
  const end = rest.search(new RegExp(`\\n {0,${indent - 1}}\\S`));
  const more = (end < 0 ? rest : rest.slice(0, end)).trimEnd();
  const text = item.text + more.replace(new RegExp(`\\n {1,${indent}}`, "g"), "\n");
  return { ...list, raw: list.raw + more, items: [{ ...item, raw: item.raw + more, text }] };
}

class OuterTokenizer extends Tokenizer {
  override list(source: string) {
    if (!this.rules.block.list.test(source)) return undefined;
    const end = source.indexOf("\n", LIST_PIECE_CHARACTERS);
    const list = super.list(end < 0 ? source : source.slice(0, end));
    const [first, last] = [list?.items[0], list?.items.at(-1)];
    const mayGoOn = list && end >= 0 && source.slice(list.raw.length, end).trim() === "";
    if (!mayGoOn || !last) return list;
    if (last === first) return withWholeItem(list, last, source.slice(list.raw.length));
    return { ...list, raw: list.raw.slice(0, -last.raw.length), items: list.items.slice(0, -1) };
  }

  override blockquote(source: string): Tokens.Blockquote | undefined {
    const raw = this.rules.block.blockquote.exec(source)?.[0];
    return raw === undefined ? undefined : { type: "blockquote", raw, text: raw, tokens: [] };
  }
}

class OuterLexer extends Lexer {
  outer = (source: string): Token[] => super.blockTokens(source, []);

  override blockTokens() {
    return Object.assign([], { links: {} });
  }
}

/** A document's blocks, without those inside quotes and items: to find these, marked takes quadratic time. */
export const outerBlocks = (markdown: string) =>
  new OuterLexer({ gfm: true, tokenizer: new OuterTokenizer() }).outer(markdown);
