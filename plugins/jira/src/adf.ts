// The Atlassian Document Format.
import { z } from "zod";

export interface Node {
  type: string;
  text?: string;
  attrs?: Record<string, unknown>;
  marks?: Mark[];
  content?: Node[];
}
export type Mark = Pick<Node, "type" | "attrs">;

const markSchema = z.looseObject({ type: z.string(), attrs: z.record(z.string(), z.unknown()).optional() });

export const nodeSchema: z.ZodType<Node> = markSchema.extend({
  text: z.string().optional(),
  marks: z.array(markSchema).optional(),
  content: z.lazy(() => z.array(nodeSchema)).optional(),
});

/** Jira refuses a node of text that is empty. */
export const text = (value: string, marks: Mark[] = []): Node[] =>
  value ? [{ type: "text", text: value, ...(marks.length > 0 && { marks }) }] : [];

export const paragraph = (content: Node[]): Node => ({ type: "paragraph", content });

export function attribute({ attrs }: Mark, name: string) {
  const value = attrs?.[name];
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

export const plain = ({ content = [] }: Node) => content.map((one) => one.text ?? "").join("");

/** Marks go inside the spaces at either end, or they would not be read as marks. */
export function wrapped(value: string, sign: string) {
  const core = value.trim();
  return core ? value.replace(core, () => `${sign}${core}${sign}`) : value;
}

export function fenced(code: string, language: string) {
  const fence = (code.match(/`{3,}/g) ?? []).reduce(
    (longest, run) => (run.length < longest.length ? longest : `${run}\``),
    "```",
  );
  return `${fence}${language}\n${code}\n${fence}`;
}

export function markdownTable([head = [], ...rows]: string[][]) {
  const width = Math.max(head.length, ...rows.map((row) => row.length));
  const line = (cells: string[]) =>
    `| ${Array.from({ length: width }, (_, at) => (cells[at] ?? "").replaceAll("|", "\\|").replace(/\n+/g, " ").trim()).join(" | ")} |`;
  return [head, Array.from({ length: width }, () => "---"), ...rows].map(line).join("\n");
}
