import { csv, type ExportedSpec } from "railyard/plugin";
import { listCell } from "./cells.ts";
import { KEPT } from "./columns.ts";

const COLUMNS: Record<string, (spec: ExportedSpec) => string | number | null> = {
  ID: ({ id }) => id,
  Title: ({ title }) => title,
  Status: ({ status }) => status,
  Priority: ({ priority }) => priority,
  Labels: ({ labels }) => listCell(labels),
  Description: ({ description }) => description,
  "Acceptance criteria": ({ criteria }) =>
    criteria.map(({ id, text }) => `${id}: ${text.replaceAll("\n", "\n  ")}`).join("\n"),
  // A spreadsheet would take "1, 234" for one number.
  Needs: ({ needs }) => needs.map((id) => `#${id}`).join(", "),
  Parent: ({ parent }) => parent,
  Order: ({ order }) => order,
  Repositories: ({ repositories }) => listCell(repositories),
  "Needs review": ({ needsReview }) => (needsReview ? "yes" : ""),
  Addenda: ({ addenda }) => (addenda.length > 0 ? JSON.stringify(addenda) : ""),
  Created: ({ createdAt }) => createdAt,
  Updated: ({ updatedAt }) => updatedAt,
};

const textOf = (value: unknown) => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));

export function writeSheet(specs: readonly ExportedSpec[]) {
  const kept = [...new Set(specs.flatMap(({ fields }) => Object.keys(fields)))];
  const rows = specs.map((spec) => [
    ...Object.values(COLUMNS).map((cell) => cell(spec)),
    ...kept.map((name) => (Object.hasOwn(spec.fields, name) ? textOf(spec.fields[name]) : "")),
  ]);
  // Without the mark, Excel takes the file for Windows-1252.
  return {
    name: "specs.csv",
    text: `\uFEFF${csv([[...Object.keys(COLUMNS), ...kept.map((name) => KEPT + name)], ...rows])}`,
  };
}
