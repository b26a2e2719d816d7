import { paragraphs } from "../text/markdown.ts";

const FENCE = /^ {0,3}(`{3,}|~{3,})(.*)$/s;

/** Each line with whether it belongs to a code block, and the fence of a block that the text leaves open. */
export function linesOf(markdown: string) {
  let open: string | undefined;
  const lines = markdown.split("\n").map((text) => {
    const [, fence, rest = ""] = FENCE.exec(text) ?? [];
    const wasOpen = open !== undefined;
    if (open === undefined) open = fence?.startsWith("`") && rest.includes("`") ? undefined : fence;
    else if (fence?.startsWith(open) && rest.trim() === "") open = undefined;
    return { text, isCode: wasOpen || open !== undefined };
  });
  return { lines, open };
}

export const withoutCode = (markdown: string) =>
  linesOf(markdown)
    .lines.flatMap(({ text, isCode }) => (isCode ? [] : text))
    .join("\n");

/** Takes out what stands under `## title`, with the heading, as far as the next heading of that rank or a higher one. */
export function takeSection(markdown: string, title: string) {
  const [rest, section]: [string[], string[]] = [[], []];
  let inside = false;
  for (const { text, isCode } of linesOf(markdown).lines) {
    if (!isCode && /^##? /.test(text)) inside = text.trim().toLowerCase() === `## ${title.toLowerCase()}`;
    (inside ? section : rest).push(text);
  }
  return { rest: rest.join("\n").trimEnd(), section: section.join("\n").trimEnd() };
}

export const CONTRACT_TITLE = "Contract layer";

/** Puts a section at the end. A code block that was left open is closed first, or it would swallow the heading. */
export function appendSection(markdown: string, section: string) {
  if (section === "") return markdown;
  const { open } = linesOf(markdown);
  return paragraphs(open === undefined ? markdown : `${markdown}\n${open}`, section);
}
