import { attribute, type Node, plain, wrapped } from "./adf.ts";

const SIGNS: Record<string, string> = { strong: "*", em: "_", strike: "-" };

/** For any other, Jira shows an error with the code. */
const LANGUAGES =
  "bash c cpp css erlang go groovy haskell html java javascript js json lua objc perl php python r ruby scala sh sql swift xml yaml".split(
    " ",
  );

/** Macros, links, mentions and pictures; and signs of style where they could open one, at the start of a word. */
const escaped = (text: string) => text.replace(/[{}[\]|]|!(?=\S)|(?<![\p{L}\p{N}])[*_+^~#-](?=\S)|\?(?=\?)/gu, "\\$&");

function marked({ type, text = "", marks = [] }: Node) {
  if (type === "hardBreak") return "\n";
  const [href] = marks.flatMap((mark) => (mark.type === "link" ? attribute(mark, "href") : []));
  const target = href?.replace(/[[\]|]/g, encodeURIComponent);
  if (href === text) return `[${target}]`;
  const inner = marks.some((mark) => mark.type === "code") ? `{{${escaped(text)}}}` : escaped(text);
  const styled = marks.reduce((value, mark) => wrapped(value, SIGNS[mark.type] ?? ""), inner);
  return target === undefined ? styled : `[${styled}|${target}]`;
}

const inline = ({ content = [] }: Node) => content.map(marked).join("");

/** For the blocks that Markdown gives. `bullets` are those of the lists around it. */
export function wikiOf(node: Node, bullets = ""): string {
  const { type, content = [] } = node;
  const inside = (separator: string, own = bullets) => content.map((one) => wikiOf(one, own)).join(separator);
  switch (type) {
    case "heading":
      return `h${attribute(node, "level")}. ${inline(node)}`;
    case "codeBlock": {
      const [code, language] = [plain(node), attribute(node, "language")];
      if (LANGUAGES.includes(language) && !code.includes("{code")) return `{code:${language}}\n${code}\n{code}`;
      const macro = code.includes("{noformat") ? "code" : "noformat";
      return `{${macro}}\n${code}\n{${macro}}`;
    }
    case "blockquote":
      return `{quote}\n${inside("\n\n")}\n{quote}`;
    case "rule":
      return "----";
    case "bulletList":
      return inside("\n", `${bullets}*`);
    case "orderedList":
      return inside("\n", `${bullets}#`);
    case "listItem":
      return `${bullets} ${inside("\n")}`;
    case "table":
      return inside("\n");
    case "tableRow": {
      const bar = content[0]?.type === "tableHeader" ? "||" : "|";
      return `${bar}${content.map((cell) => wikiOf(cell) || " ").join(bar)}${bar}`;
    }
    case "tableHeader":
    case "tableCell":
      return inside(" ");
    default:
      return inline(node);
  }
}
