import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { createMemo, type JSX } from "solid-js";
import { t } from "../text/index.ts";
import { Output } from "./prose.tsx";

/** Beyond this, parsing would hold up the page. */
const MAX_CHARACTERS = 100_000;

const WebLink = (props: { href: string; children: JSX.Element }) =>
  /^(https?|mailto):/i.test(props.href) ? (
    <a class="link" href={props.href} target="_blank" rel="noreferrer">
      {props.children}
    </a>
  ) : (
    <span title={props.href}>{props.children}</span>
  );

const all = (tokens: Token[]) => tokens.map((token) => render(token as MarkedToken));

const table = ({ header, rows }: Tokens.Table) => (
  <div class="table-frame" tabindex="0">
    <table>
      <thead>
        <tr>
          {header.map((cell) => (
            <th>{all(cell.tokens)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {row.map((cell) => (
              <td>{all(cell.tokens)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  </div>
);

function render(token: MarkedToken): JSX.Element {
  switch (token.type) {
    case "space":
    case "def":
      return null;
    case "heading":
      return <p class={token.depth < 3 ? "heading" : "medium"}>{all(token.tokens)}</p>;
    case "paragraph":
      return <p>{all(token.tokens)}</p>;
    case "blockquote":
      return <blockquote>{all(token.tokens)}</blockquote>;
    case "list":
      return token.ordered ? <ol start={token.start || 1}>{all(token.items)}</ol> : <ul>{all(token.items)}</ul>;
    case "list_item":
      return <li>{all(token.tokens)}</li>;
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "table":
      return table(token);
    case "code":
      return <Output text={token.text} />;
    case "codespan":
      return <code>{token.text}</code>;
    case "strong":
      return <strong>{all(token.tokens)}</strong>;
    case "em":
      return <em>{all(token.tokens)}</em>;
    case "del":
      return <del>{all(token.tokens)}</del>;
    case "hr":
      return <hr />;
    case "br":
      return <br />;
    case "link":
      return <WebLink href={token.href}>{all(token.tokens)}</WebLink>;
    case "image":
      return <WebLink href={token.href}>{t.common.image(token.text)}</WebLink>;
    case "text":
      return token.tokens ? all(token.tokens) : token.text;
    case "escape":
      return token.text;
    case "html":
      return token.block ? <p class="prose">{token.raw.trimEnd()}</p> : token.raw;
  }
}

/** Elements are made from tokens and never from a string, so HTML stays text. An image is a link, and nothing is loaded. */
export function Markdown(props: { text: string; class?: string }) {
  const content = createMemo(() => {
    try {
      if (props.text.length <= MAX_CHARACTERS) return all(new Lexer().lex(props.text));
    } catch {
      // It nests too deeply.
    }
    return <p class="prose">{props.text}</p>;
  });
  return <div class={`markdown ${props.class ?? ""}`}>{content()}</div>;
}
