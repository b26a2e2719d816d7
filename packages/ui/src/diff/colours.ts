import dockerfile from "highlight.js/lib/languages/dockerfile";
import { common, createLowlight } from "lowlight";
import type { Line } from "./lines.ts";

export type Spans = { text: string; scope: string }[];

/** Minified code takes long to colour, and is not read. */
const MAX_LINE_CHARACTERS = 1000;

const lowlight = createLowlight({ ...common, dockerfile });
lowlight.registerAlias({ xml: ["vue", "svelte", "astro"] });

type Node = ReturnType<typeof lowlight.highlight>["children"][number];

function spansByLine(language: string, lines: string[]) {
  const rows: Spans[] = [[]];
  function walk(node: Node, scope: string) {
    if (node.type === "element")
      for (const child of node.children) walk(child, [node.properties.className].flat().join(" "));
    if (node.type !== "text") return;
    for (const [index, text] of node.value.split("\n").entries()) {
      if (index > 0) rows.push([]);
      if (text) rows.at(-1)?.push({ text, scope });
    }
  }
  for (const node of lowlight.highlight(language, lines.join("\n")).children) walk(node, "");
  return rows;
}

/** Each side of each hunk is read as one text, so that a comment or a string may span lines. */
export function colour(path: string, lines: readonly Line[]) {
  const spans = new Map<Line, Spans | undefined>();
  const language = path.split(/[./]/).at(-1)?.toLowerCase() ?? "";
  if (!lowlight.registered(language)) return spans;
  const hunks: Line[][] = [];
  for (const line of lines)
    if (line.kind === "hunk") hunks.push([]);
    else if (line.text.length <= MAX_LINE_CHARACTERS) hunks.at(-1)?.push(line);
  for (const hunk of hunks)
    for (const changed of ["removed", "added"].filter((kind) => hunk.some((line) => line.kind === kind))) {
      const side = hunk.filter(({ kind }) => kind === "context" || kind === changed);
      const rows = spansByLine(
        language,
        side.map(({ text }) => text),
      );
      for (const [index, line] of side.entries()) spans.set(line, rows[index]);
    }
  return spans;
}
