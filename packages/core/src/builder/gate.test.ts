import { expect, it } from "vitest";
import { describeIssues } from "../errors.ts";
import { gateFor, outlineSchema } from "./gate.ts";

const numbered = (length, text) => Array.from({ length }, (_, index) => `${text} ${index}`);
const entry = (title, fields = {}) => ({
  kind: "feature",
  title,
  summary: "One line",
  priority: "low",
  labels: ["core"],
  needs: [],
  ...fields,
});
const outline = [entry("Scaffold", { kind: "scaffold" }), ...numbered(4, "Feature").map((title) => entry(title))];
const body = {
  problem: "p".repeat(200),
  solution: `${"s".repeat(480)}\n\n\`\`\`sh\n# a comment\n\`\`\``,
  outOfScope: numbered(3, "Not"),
  considerations: numbered(5, "Mind"),
  complexity: "Very High",
  complexityReason: "It is large",
  criteria: numbered(6, "The command prints the number"),
};
const faults = ({ error }) => (error ? describeIssues(error) : "");

it("lets the least that the gate allows through", () => {
  expect(faults(outlineSchema(true).safeParse({ specs: outline }))).toBe("");
  expect(faults(gateFor(outline[0]).safeParse(body))).toBe("");
});

it.each([
  [{ problem: "p".repeat(199) }, "problem: "],
  [{ solution: "s".repeat(499) }, "solution: "],
  [{ problem: `## Out of Scope\n${body.problem}` }, "no heading"],
  [{ outOfScope: numbered(2, "Not") }, "outOfScope: "],
  [{ considerations: numbered(4, "Mind") }, "considerations: "],
  [{ complexity: "Huge" }, "complexity: "],
  [{ criteria: body.criteria.slice(1) }, "criteria: "],
  [{ criteria: numbered(11, "The command prints the number") }, "criteria: "],
  [{ criteria: [...body.criteria, "It prints 1"] }, "criteria.6: "],
  [{ criteria: [...body.criteria, body.criteria[0].toUpperCase()] }, "must all differ"],
  [{ criteria: [...body.criteria, "The whole command is user-friendly"] }, "No test can decide"],
])("names the fault of a spec %#", (fields, fault) => {
  expect(faults(gateFor(outline[0]).safeParse({ ...body, ...fields }))).toContain(fault);
});

it.each([
  [outline.slice(0, 4), true, "specs: "],
  [outline.with(0, entry("First")), true, "spec 1: must be the scaffold"],
  [outline, false, "spec 1: only a project's first"],
  [outline.with(2, entry("feature 0")), true, "the same title"],
  [outline.with(2, entry("Own", { needs: [3] })), true, "spec 3: needs 3"],
  [outline.with(2, entry("Long", { summary: "a\nb" })), true, "specs.2.summary"],
  [outline.with(2, entry("Bare", { labels: [] })), true, "specs.2.labels"],
  [outline.with(2, entry("Other", { labels: ["m2"] })), true, "name no milestone"],
])("names the fault of an outline %#", (specs, isFirst, fault) => {
  expect(faults(outlineSchema(isFirst).safeParse({ specs }))).toContain(fault);
});
