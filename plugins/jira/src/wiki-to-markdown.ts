import { fenced, markdownTable } from "./adf.ts";

/** A longer text stays as it is written, because each macro that is left open is searched to the end. */
const MAX_CHARACTERS = 100_000;
const CODE = String.raw`(?<!\\)\{(code|noformat)(?::([^}\n]{0,200}))?\}\n?([^]*?)\n?\{\1\}`;
const QUOTE = String.raw`(?<!\\)\{(quote|panel)(?::[^}\n]{0,200})?\}([^]*?)\{\4\}`;
const ITEM = /^[ \t]*([*#]+|-)[ \t]+(.*)$/s;
const ESCAPE = String.raw`\\([{}[\]|!*_+^~#?-])`;
const SPAN = new RegExp(
  String.raw`${ESCAPE}|\{\{((?:\\.|[^\\\n]){1,1000}?)\}\}|\[(?:((?:\\.|[^\]|\\\n]){1,500})\|)?((?:https?://|mailto:)[^\]\s]{1,2000})\]|` +
    String.raw`(?<![\p{L}\p{N}])([*_-])(?![\s*_-])((?:\\.|[^\\\n]){1,1000}?)(?<!\s)\5(?![\p{L}\p{N}])|\{color[^}\n]{0,50}\}`,
  "gu",
);
const SIGNS: Record<string, string> = { "*": "**", _: "*", "-": "~~" };

/** What Markdown has no form for, such as a mention or a picture, stays as it is written. */
const inline = (wiki: string): string =>
  wiki.replace(
    SPAN,
    (_, escaped?: string, code?: string, label?: string, href?: string, sign?: string, styled = "") => {
      if (code) return `\`${code.replace(new RegExp(ESCAPE, "g"), "$1")}\``;
      if (href) return label ? `[${inline(label)}](${href})` : href;
      return sign ? `${SIGNS[sign]}${inline(styled as string)}${SIGNS[sign]}` : (escaped ?? "");
    },
  );

function list(lines: string[]) {
  let indent = "";
  return lines
    .map((line) => {
      const [, bullets, rest = ""] = ITEM.exec(line) ?? [];
      if (!bullets) return indent + inline(line.trim());
      const signs = bullets.split("").map((bullet) => (bullet === "#" ? "1. " : "- "));
      indent = " ".repeat(signs.join("").length);
      const own = signs.at(-1) ?? "";
      return indent.slice(own.length) + own + inline(rest);
    })
    .join("\n");
}

const cellsOf = (line: string) => (line.match(/(?:\\.|\[[^\]]{0,2500}\]|[^|])+/g) ?? []).map(inline);

function kindOf(line: string) {
  if (/^\s*(h[1-6]\.|bq\.\s|-{4,}\s*$)/.test(line)) return "single";
  if (ITEM.test(line)) return "list";
  return line.trimStart().startsWith("|") ? "table" : "prose";
}

function markdownOf(kind: string, lines: string[]) {
  if (kind === "list") return list(lines);
  if (kind === "table") return markdownTable(lines.map((line) => cellsOf(line.trim())));
  if (kind === "prose") return inline(lines.join("\n"));
  const [, level, rest] = /^\s*(?:h(\d)|bq)\.\s*(.*)$/s.exec(lines.join("")) ?? [];
  return rest === undefined ? "---" : `${level ? "#".repeat(Number(level)) : ">"} ${inline(rest)}`;
}

function plainBlocks(wiki: string) {
  const groups: { kind: string; lines: string[] }[] = [];
  let open: (typeof groups)[number] | undefined;
  for (const line of wiki.split("\n")) {
    const kind = kindOf(line);
    if (line.trim() === "") open = undefined;
    else if (open && kind !== "single" && (open.kind === kind || (open.kind === "list" && kind === "prose")))
      open.lines.push(line);
    else groups.push((open = { kind, lines: [line] }));
  }
  return groups.map(({ kind, lines }) => ({ source: lines.join("\n"), markdown: markdownOf(kind, lines) }));
}

/** Each block of wiki text, with what it is in Markdown. */
export function wikiBlocks(text: string): { source: string; markdown: string }[] {
  const wiki = text.replace(/\r\n?/g, "\n");
  if (wiki.length > MAX_CHARACTERS) return wiki.split(/\n{2,}/).map((source) => ({ source, markdown: source }));
  const blocks = [];
  let at = 0;
  for (const { 0: source, 2: options = "", 3: code, 5: quoted = "", index } of wiki.matchAll(
    new RegExp(`${CODE}|${QUOTE}`, "g"),
  )) {
    const inner = () => wikiBlocks(quoted).map(({ markdown }) => markdown);
    const markdown =
      code === undefined
        ? inner().join("\n\n").replace(/^/gm, "> ")
        : fenced(code, /^\w+$/.test(options) ? options : "");
    blocks.push(...plainBlocks(wiki.slice(at, index)), { source, markdown });
    at = index + source.length;
  }
  return [...blocks, ...plainBlocks(wiki.slice(at))];
}
