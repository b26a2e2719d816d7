import { messageOf, refuse } from "../errors.ts";
import { firstLine } from "../text/clip.ts";
import { keyword } from "../text/keyword.ts";
import { readYaml } from "../text/yaml.ts";

const FRONT_MATTER = /^\n*---[ \t]*\n(?:([\s\S]*?)\n)??(?:---|\.\.\.)[ \t]*(?:\n|$)/;

const NAMES = {
  title: ["title"],
  description: ["description"],
  criteria: ["criteria", "acceptancecriteria", "acceptance"],
  priority: ["priority"],
  labels: ["labels", "label", "tags", "tag"],
  needs: ["needs", "prerequisites", "dependson", "dependencies", "blockedby"],
  repositories: ["repositories", "repository"],
};
const ownName = (key: string) => Object.entries(NAMES).find(([, names]) => names.includes(keyword(key)))?.[0];

const invalid = (cause: string) => refuse("invalid_spec", `The spec's front matter ${cause}`);

/** In `needs: #1, #2` and `title: Fix #12`, YAML sees a comment where the author meant none. */
function asMeant(line: string) {
  const [, start = "", value = ""] = /^(\s*- +|[\w -]{1,40}:[ \u00a0]+)(.*)$/s.exec(line) ?? [];
  if (start === "") return line;
  const hasHash = /(?:^|[\s[,])#\w/.test(value) && !/^["'|>{]|^\[.*["']/.test(value);
  const meant = !hasHash
    ? value
    : value.startsWith("[")
      ? value.replace(/([[,]\s*)(#[\w-]+)/g, '$1"$2"')
      : JSON.stringify(value.trim());
  return start.replaceAll("\u00a0", " ") + meant;
}

/** The fields that a spec has are under their usual names, and the others under those that the author gave. */
export function readFrontMatter(text: string) {
  const none = { fields: new Map<string, unknown>(), body: text };
  if (/^\s*\+\+\+[ \t]*\n/.test(text)) return invalid("is TOML. Write it as YAML, between two `---` lines.");
  const firstKey = /^\n*---[ \t]*\n\s*([\w -]{1,40}):/.exec(text)?.[1];
  const isMeant = firstKey !== undefined && ownName(firstKey) !== undefined;
  const match = FRONT_MATTER.exec(text);
  if (!match) return isMeant ? invalid("has no end. Put a line with `---` below it.") : none;
  let document: unknown;
  try {
    const yaml = match[1] ?? "";
    const hasBlockText = /: +[|>][+\-\d]* *$/m.test(yaml);
    const lines = yaml.split("\n").map((line) => (hasBlockText && line.startsWith(" ") ? line : asMeant(line)));
    document = readYaml(`\n${lines.join("\n")}`, { schema: "failsafe" }).data;
  } catch (error) {
    const cause = firstLine(messageOf(error)).replace(/:$/, "");
    return invalid(`is not valid YAML (${cause}). Correct it; a value with a colon needs quotes.`);
  }
  // Prose between two rules is not front matter.
  if (document !== "" && (typeof document !== "object" || Array.isArray(document)))
    return isMeant ? invalid(`needs a space after the colon of \`${firstKey}\`. Add one.`) : none;

  const fields = new Map<string, unknown>();
  for (const [key, value] of Object.entries(document ?? {})) {
    const name = ownName(key) ?? key;
    if (value === "" || value === null) continue;
    const earlier = fields.get(name);
    if (earlier !== undefined && (name === "title" || name === "priority" || name === "description"))
      return invalid(`gives the ${name} twice. Remove one.`);
    fields.set(name, earlier === undefined ? value : [earlier, value].flat());
  }
  return { fields, body: text.slice(match[0].length) };
}
