// Markdown for a forge, from text that we do not trust. It cannot notify anyone, close an issue, load an image, hide
// what follows it, or pass for part of the page around it. Code stays readable as code.
import { clip } from "./clip.ts";
import { fenced } from "./markdown.ts";
import { oneLine, plainText } from "./terminal.ts";

const CODE_BLOCK = /^```[\w+-]*\n([\s\S]*?)\n```$/m;
const CODE_SPAN = /(?<!`)(`[^`\n|]+`)(?!`)/;

const withoutReferences = (text: string) =>
  text.replace(/[@#](?=\w)|(?:\bGH-|!|\/(?:issues|work_items|pulls)\/)(?=\d)/gi, "$&\u200b");

const escaped = (prose: string) => withoutReferences(prose.replace(/[\\<[\]|`~&]/g, "\\$&"));

/** Splits by a pattern with one group, and treats what the group matched differently from the rest. */
const alternating = (
  text: string,
  pattern: RegExp,
  between: (part: string) => string,
  matched: (part: string) => string,
) =>
  text
    .split(pattern)
    .map((part, index) => (index % 2 === 0 ? between(part) : matched(part)))
    .join("");

const inline = (text: string) => alternating(text, CODE_SPAN, escaped, (span) => span);

export const quoted = (text: string) =>
  alternating(plainText(text), CODE_BLOCK, inline, (code) => `\n${fenced(code)}\n`).replace(/^/gm, "> ");

export const cell = (text: string, limit = 300) => inline(clip(oneLine(text), limit));

/** For a place where only HTML is read. */
export const inHtml = (text: string) =>
  withoutReferences(oneLine(text)).replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** A code span that is safe in a table. */
export function code(text: string) {
  const line = clip(oneLine(text), 200).replaceAll("|", "\\|");
  const ticks = "`".repeat(Math.max(0, ...[...line.matchAll(/`+/g)].map(([run]) => run.length)) + 1);
  return ticks.length > 1 ? `${ticks} ${line} ${ticks}` : `\`${line}\``;
}
