import { attribute, fenced, markdownTable, type Node, plain, wrapped } from "./adf.ts";

const SIGNS = new Map(Object.entries({ strong: "**", em: "*", strike: "~~" }));

/** Text is not escaped: an agent reads it, and people do type Markdown into Jira. */
function marked({ text = "", marks = [] }: Node) {
  const ticks = text.includes("`") ? ["`` ", " ``"] : ["`", "`"];
  const inner = marks.some(({ type }) => type === "code") ? `${ticks[0]}${text}${ticks[1]}` : text;
  const styled = marks.reduce((value, { type }) => wrapped(value, SIGNS.get(type) ?? ""), inner);
  const [href] = marks.flatMap((mark) => (mark.type === "link" ? attribute(mark, "href") : []));
  return href === undefined || href === styled ? styled : `[${styled}](${href})`;
}

const isList = ({ type }: Node) => type.endsWith("List");
const inline = ({ content = [] }: Node) => content.map(markdownOf).join("");
const blocks = ({ content = [] }: Node) =>
  content.map((node, at) => `${at === 0 ? "" : isList(node) ? "\n" : "\n\n"}${markdownOf(node)}`).join("");
const hanging = (sign: string, body: string) => sign + body.replace(/\n(?=.)/g, `\n${" ".repeat(sign.length)}`);

/** A kind that is not known gives the text in it. */
export function markdownOf(node: Node): string {
  const { type, content = [] } = node;
  switch (type) {
    case "text":
      return marked(node);
    case "hardBreak":
      return "\n";
    case "paragraph":
    case "decisionItem":
      return inline(node);
    case "heading":
      return `${"#".repeat(Number(/^[1-6]$/.exec(attribute(node, "level"))?.[0] ?? 1))} ${inline(node)}`;
    case "bulletList":
    case "decisionList":
      return content.map((item) => hanging("- ", markdownOf(item))).join("\n");
    case "orderedList":
      return content
        .map((item, at) => hanging(`${Number(attribute(node, "order") || 1) + at}. `, markdownOf(item)))
        .join("\n");
    case "taskList":
      return content.map((item) => hanging(isList(item) ? "  " : "- ", markdownOf(item))).join("\n");
    case "taskItem":
      return `[${attribute(node, "state") === "DONE" ? "x" : " "}] ${inline(node)}`;
    case "codeBlock":
      return fenced(plain(node), attribute(node, "language"));
    case "blockquote":
    case "panel":
      return blocks(node).replace(/^/gm, "> ");
    case "rule":
      return "---";
    case "table":
      return markdownTable(content.map((row) => (row.content ?? []).map(blocks)));
    case "media":
    case "mediaInline":
      return `(in Jira: ${attribute(node, "alt") || "an attachment"})`;
    case "date":
      return new Date(Number(attribute(node, "timestamp"))).toJSON()?.slice(0, 10) ?? "";
    default: {
      const label = ["text", "shortName", "url", "title"].map((name) => attribute(node, name)).find(Boolean);
      return [label, blocks(node)].filter(Boolean).join("\n\n");
    }
  }
}
