/** A code block that `text` cannot close, whatever it holds. */
export function fenced(text: string, language = "") {
  let longest = 2;
  for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.replace(/\n$/, "")}\n${fence}`;
}

export const bullets = (items: readonly string[]) => items.map((item) => `- ${item}`).join("\n");

export const paragraphs = (...parts: (string | false | null | undefined)[]) => parts.filter(Boolean).join("\n\n");

/** Nothing when the body is empty. */
export const section = (title: string, body: string) => (body.trim() ? `## ${title}\n\n${body}` : "");
