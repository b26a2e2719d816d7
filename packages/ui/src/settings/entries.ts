import type { Options } from "../kit/fields.tsx";
import { t } from "../text/index.ts";

/** The part of JSON Schema that decides which control a value gets. */
export interface Schema {
  type?: unknown;
  enum?: unknown[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  description?: string;
  default?: unknown;
}

/** One value of a form. */
export interface Entry {
  name: string;
  label: string;
  hint: string;
  schema: Schema;
  stored: unknown;
  /** What holds while nothing is stored. */
  inherited: unknown;
  /** It has no default to fall back on. */
  isRequired?: boolean;
  /** It is typed unseen, and never shown again. */
  isSecret?: boolean;
  /** The values that a text may have, where its schema cannot know them. */
  choices?: Options;
}

export function kindOf({ type, enum: choices, items }: Schema) {
  if (type === "boolean") return "flag";
  if (type === "number" || type === "integer") return "number";
  if (type === "string") return choices ? "choice" : "text";
  return type === "array" && items?.type === "string" ? "lines" : "json";
}

export function toText(schema: Schema, value: unknown) {
  if (value === undefined || value === null) return "";
  if (typeof value === "string" && kindOf(schema) !== "json") return value;
  return kindOf(schema) === "lines" && Array.isArray(value) ? value.join("\n") : JSON.stringify(value, null, 2);
}

/** An empty text gives null, which removes what was stored. */
export function fromText({ schema, label }: Pick<Entry, "schema" | "label">, text: string): unknown {
  const kind = kindOf(schema);
  if (text.trim() === "") return null;
  if (kind === "text" || kind === "choice") return text;
  if (kind === "lines") return text.split("\n").flatMap((line) => line.trim() || []);
  if (kind === "number") {
    if (!Number.isFinite(Number(text))) throw new Error(t.settings.form.notNumber(label));
    return Number(text);
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(t.settings.form.notJson(label));
  }
}

/** For a plugin's settings or a provider's options, whose words come with their schema. */
export const entriesOf = (
  schema: Schema | null,
  stored: Record<string, unknown> = {},
  inherited: Record<string, unknown> = {},
): Entry[] =>
  Object.entries(schema?.properties ?? {}).map(([name, own]) => ({
    name,
    label: name,
    hint: own.description ?? "",
    schema: own,
    stored: stored[name],
    inherited: inherited[name] ?? own.default,
  }));
