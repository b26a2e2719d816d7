import type { News } from "./news.ts";

const MAX_CHARACTERS = 1500;

/** A title must not become a link, or call a whole channel. Some chats take a bare `@all` for that, too. */
const asText = (text: string) =>
  text
    .slice(0, MAX_CHARACTERS)
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replace(/@(?=\w)/g, "@\u200B")
    .replaceAll("](", "]\u200B(");

export function forSlack({ project, summary, data: { message, next, prUrl } }: News) {
  const lines = [project ? `${project.name}: ${summary}` : summary, message, next, prUrl];
  return { text: lines.flatMap((line) => (line ? asText(line) : [])).join("\n"), unfurl_links: false };
}
