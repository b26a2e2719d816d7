import { bullets, paragraphs, section } from "../text/markdown.ts";

interface Text {
  description: string;
  criteria: readonly { id?: string; text: string }[];
}

/** What stands below a spec's title, in the Markdown that `parseSpec` reads back. */
export function sourceOfSpec({ description, criteria }: Text) {
  const items = criteria.map(
    ({ id = "", text }) => (/^AC\d+$/.test(id) ? `${id}: ` : "") + text.replaceAll("\n", "\n  "),
  );
  return paragraphs(description, section("Acceptance criteria", bullets(items)));
}
