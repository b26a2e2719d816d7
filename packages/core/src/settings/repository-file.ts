import { isMap, isScalar, LineCounter, type Scalar, visit } from "yaml";
import { z } from "zod";
import { describeIssues, messageOf, refuse } from "../errors.ts";
import { firstLine } from "../text/clip.ts";
import { plainLines } from "../text/decode.ts";
import { keyword } from "../text/keyword.ts";
import { readYaml } from "../text/yaml.ts";
import { repositoryLayerSchema } from "./settings.ts";

export const REPOSITORY_FILE = "railyard.yaml";
const MAX_CHARACTERS = 256 * 1024;
const MISNAMED = /^\.?railyard\.ya?ml(?:\.txt)?$/i;

const fields = Object.entries(repositoryLayerSchema.shape).map(([name, schema]) => ({ name, schema: schema.unwrap() }));
const fieldCalled = (key: string) => fields.find(({ name }) => keyword(name) === keyword(key));
const TRUTHS = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }));

/** People write a list of one without its dash, use `true` as a command, say yes and no, and put numbers in quotes. */
function valueAsMeant(schema: z.ZodType, value: unknown) {
  if (schema instanceof z.ZodArray)
    return [value].flat().map((item) => (typeof item === "boolean" ? String(item) : item));
  if (typeof value !== "string") return value;
  if (schema instanceof z.ZodBoolean) return TRUTHS.get(keyword(value)) ?? value;
  if (schema instanceof z.ZodEnum) return schema.options.find((one) => one === keyword(value)) ?? value;
  return schema instanceof z.ZodNumber && /^\d+(?:\.\d+)?$/.test(value) ? Number(value) : value;
}

/** Throws if two spellings name one setting. A key that was left empty is not there. */
function asMeant(document: unknown) {
  if (typeof document !== "object" || document === null || Array.isArray(document)) return document;
  const meant = new Map<string, unknown>();
  for (const [key, value] of Object.entries(document)) {
    const field = fieldCalled(key);
    if (field && meant.has(field.name)) throw new Error(`it sets ${field.name} twice`);
    if (value !== null) meant.set(field?.name ?? key, field ? valueAsMeant(field.schema, value) : value);
  }
  return Object.fromEntries(meant);
}

/** Throws for what is valid YAML too, but would make another command than the one that a person sees. */
function read(text: string): unknown {
  const lineCounter = new LineCounter();
  const { document, data } = readYaml(text, { lineCounter });
  const fault = ({ range }: Scalar, cause: string) =>
    new Error(`line ${lineCounter.linePos(range?.[0] ?? 0).line} ${cause}`);
  const lists = new Set(
    (isMap(document.contents) ? document.contents.items : [])
      .filter(({ key }) => isScalar(key) && fieldCalled(String(key.value))?.schema instanceof z.ZodArray)
      .map(({ value }): unknown => value),
  );
  visit(document, {
    Scalar(_, node) {
      if (node.tag?.startsWith("!")) throw fault(node, "begins a value with `!`, which YAML drops: put it in quotes");
      const source = node.type === "PLAIN" && node.range ? text.slice(node.range[0], node.range[1]) : "";
      if (/\n\s*- /.test(source) || (lists.has(node) && source.includes("\n")))
        throw fault(node, "and the next would be joined into one: begin each with `- `, indented alike");
      if (source && /^[\d{]/.test(node.comment ?? ""))
        throw fault(node, "would be cut off at its `#`: put it in quotes, or a space after the `#` of a comment");
    },
  });
  return data;
}

export function parseRepositoryFile(text: string, baseBranch: string) {
  const invalid = (cause: string) =>
    refuse(
      "invalid_settings",
      `${REPOSITORY_FILE} on ${baseBranch} is invalid: ${cause}. Correct it there and commit.`,
    );
  if (text.length > MAX_CHARACTERS) return invalid("it is larger than 256 KiB");
  if (text.includes("\0")) return invalid("it has zero bytes in it, as UTF-16 without a mark does");
  if (/^\s*```/.test(text)) return invalid("it begins with a code fence");
  let document: unknown;
  try {
    // Text from a web page has no-break spaces, which neither YAML nor a shell takes for spaces.
    document = asMeant(read(plainLines(text).replaceAll("\u00a0", " ")) ?? {});
  } catch (error) {
    return invalid(firstLine(messageOf(error)).replace(/:$/, ""));
  }
  const parsed = repositoryLayerSchema.safeParse(document);
  return parsed.success ? parsed.data : invalid(describeIssues(parsed.error));
}

/** The settings among a commit's top files. A file that was nearly given the right name is not passed over in silence. */
export function repositoryFileIn(root: ReadonlyMap<string, string>, baseBranch: string) {
  const misnamed = root.has(REPOSITORY_FILE) ? undefined : [...root.keys()].find((name) => MISNAMED.test(name));
  return misnamed === undefined
    ? parseRepositoryFile(root.get(REPOSITORY_FILE) ?? "", baseBranch)
    : refuse(
        "invalid_settings",
        `${misnamed} on ${baseBranch} is not read. Rename it to ${REPOSITORY_FILE} and commit.`,
      );
}
