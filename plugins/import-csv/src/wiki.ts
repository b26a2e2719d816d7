const BLOCK = /\{(code|noformat)(?::([^{}\n]{0,200}))?\}\n?([\s\S]*?)(?:\{\1\}|$)/g;
const INLINE_CODE = /\{\{([^\n]{1,500}?)\}\}/;

function prose(text: string) {
  return text
    .replace(/\{color(?::[^{}\n]{0,40})?\}/g, "")
    .replace(/\{([*_])\}/g, "$1")
    .replace(/\[([^[\]|\n]{1,500})\|((?:https?|mailto):[^[\]|\s]{1,2000})(?:\|smart-\w+)?\]/g, "[$1]($2)")
    .replace(/\[(https?:[^[\]|\s]{1,2000})\](?!\()/g, "<$1>")
    .replace(/(?<![\w*\\])\*(?=[^\s*])([^*\n]{1,500})(?<=\S)\*(?![\w*])/g, "**$1**");
}

const inline = (text: string) =>
  text
    .split(INLINE_CODE)
    .map((part, index) => (index % 2 === 0 ? prose(part) : part.includes("`") ? `\`\` ${part} \`\`` : `\`${part}\``))
    .join("");

const markerOf = (mark: string) => (mark === "#" ? "1. " : "- ");

function line(text: string) {
  const [, level, heading = ""] = /^\s*h([1-6])\.\s+(.*)$/s.exec(text) ?? [];
  if (level) return `${"#".repeat(Number(level))} ${inline(heading)}`;
  const [, marks, item = ""] = /^\s*([*#]{1,8})\s+(.*)$/s.exec(text) ?? [];
  if (marks) {
    const markers = marks.split("").map(markerOf);
    return `${" ".repeat(markers.slice(0, -1).join("").length)}${markers.at(-1)}${inline(item)}`;
  }
  if (text.startsWith("||")) {
    const cells = text.split("||").filter((cell) => cell.trim());
    return `\n|${cells.map(inline).join("|")}|\n|${"---|".repeat(cells.length)}`;
  }
  return /^-{4,}\s*$/.test(text) ? "\n---" : inline(text.replace(/^bq\. /, "> "));
}

const blocks = (text: string) =>
  text
    .split("\n")
    .map(line)
    .join("\n")
    .split("{quote}")
    .map((part, index) => (index % 2 === 0 ? part : `\n${part.trim().replace(/^/gm, "> ")}\n\n`))
    .join("");

/** Jira's wiki text as Markdown. What Markdown has no form for stays as it was typed. */
export function fromWiki(text: string) {
  let [markdown, at] = ["", 0];
  for (const { 0: whole, 2: options = "", 3: code = "", index } of text.matchAll(BLOCK)) {
    const language = /^(?:language=)?([\w+#-]+)(?:\||$)/.exec(options)?.[1] ?? "";
    let fence = "```";
    while (code.includes(fence)) fence += fence;
    markdown += `${blocks(text.slice(at, index)).trimEnd()}\n\n${fence}${language}\n${code.trimEnd()}\n${fence}\n`;
    at = index + whole.length;
  }
  return (markdown + blocks(text.slice(at))).trim();
}
