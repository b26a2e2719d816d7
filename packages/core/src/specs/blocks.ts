import { Lexer, type Token, Tokenizer, type Tokens } from "marked";

/** marked copies an item once for each of its lines, so a list is read in pieces. The rest of a longer item follows as prose. */
const LIST_PIECE_CHARACTERS = 20_000;

class OuterTokenizer extends Tokenizer {
  override list(source: string) {
    if (!this.rules.block.list.test(source)) return undefined;
    const end = source.indexOf("\n", LIST_PIECE_CHARACTERS);
    const list = super.list(end < 0 ? source : source.slice(0, end));
    const [first, last] = [list?.items[0], list?.items.at(-1)];
    const mayGoOn = list && end >= 0 && source.slice(list.raw.length, end).trim() === "";
    if (!mayGoOn || !last || last === first) return list;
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
