import { fromText, kindOf, type Schema, toText } from "../settings/entries.ts";

/** A text that is no value of its kind is kept as it is: a draft may hold it, and the server says what is wrong. */
export function valueIn(schema: Schema, text: string): unknown {
  if (kindOf(schema) === "text") return text || undefined;
  try {
    return fromText({ schema, label: "" }, text) ?? undefined;
  } catch {
    return text;
  }
}

export const textOf = (schema: Schema, value: unknown) =>
  typeof value === "string" && valueIn(schema, value) === value ? value : toText(schema, value);

/** Whether a list's items are records of texts and numbers, which can be edited as rows. */
export function isTable({ type, items }: Schema, value: unknown) {
  const columns = Object.values(items?.properties ?? {});
  const rows = value ?? [];
  return (
    type === "array" &&
    columns.length > 0 &&
    columns.every((column) => column.type !== "object" && column.type !== "array") &&
    Array.isArray(rows) &&
    rows.every((row) => typeof row === "object" && row !== null)
  );
}
