import { clip } from "../text/clip.ts";
import { oneLine } from "../text/terminal.ts";
import { readYaml } from "../text/yaml.ts";

export const MAX_AGENT_CHARACTERS = 50_000;

const FRONT_MATTER = /^---[ \t]*\n(?:([\s\S]*?)\n)??---[ \t]*(?:\n|$)/;
const FIELD = /^([A-Za-z][\w-]*):(?:[ \t]+(.*))?$/s;

/** Claude Code writes descriptions that are no YAML: unquoted, with colons, and over several lines. */
function fieldsOf(block: string): Map<string, unknown> | undefined {
  try {
    const { data: document } = readYaml(block, { schema: "failsafe" });
    if (typeof document === "object" && !Array.isArray(document)) return new Map(Object.entries(document ?? {}));
  } catch {
    // It is read line by line.
  }
  const fields = block.split("\n").flatMap((line) => {
    const [, key, value = ""] = FIELD.exec(line) ?? [];
    return key === undefined ? [] : [[key, value.trim().replace(/^(["'])(.*)\1$/, "$2")] as const];
  });
  // Prose between two rules is not front matter.
  return fields.some(([key]) => key === "name" || key === "description") ? new Map(fields.toReversed()) : undefined;
}

/** "Code Reviewer" is `code-reviewer`. It may come out empty. */
export const toAgentName = (text: string) =>
  (
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? []
  )
    .join("-")
    .slice(0, 64)
    .replace(/-$/, "");

/** Reads any text as a custom agent. `ignored` names the fields that would choose a model or tools in Claude Code. */
export function readAgentFile(markdown: string) {
  const text = markdown.replace(/\r\n?/g, "\n").trimStart();
  const match = FRONT_MATTER.exec(text);
  const fields = match ? fieldsOf(match[1] ?? "") : undefined;
  const field = (key: string) => {
    const value = fields?.get(key);
    return typeof value === "string" ? value : "";
  };
  return {
    name: toAgentName(field("name")),
    description: clip(oneLine(field("description").split(/\\n|<example>/, 1)[0] ?? ""), 300),
    instructions: text.slice(fields ? match?.[0].length : 0).trim(),
    ignored: ["model", "tools", "disallowedTools", "permissionMode", "mcpServers", "hooks", "skills"].filter((key) =>
      fields?.has(key),
    ),
  };
}
