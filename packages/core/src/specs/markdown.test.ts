import fc from "fast-check";
import { expect, it } from "vitest";
import { isRefusal } from "../errors.ts";
import { parseSpec } from "./markdown.ts";
import { numberCriteria } from "./spec.ts";

const source = `---
Priority: High
labels: [bug, auth]
---
# Fix the login

Users are logged out.

\`\`\`md
## Acceptance criteria
- not this one
\`\`\`

## Acceptance Criteria

- [ ] Sessions last a day
  - also on mobile
- [x] **AC7:** Logout works

## Notes

- not a criterion
`;

it.each([
  ["LF", source],
  ["CRLF and a byte-order mark", `\uFEFF${source.replaceAll("\n", "\r\n")}`],
])("reads title, fields and criteria from a file with %s", (_, text) => {
  expect(parseSpec(text)).toEqual({
    title: "Fix the login",
    priority: "high",
    labels: ["bug", "auth"],
    description:
      "Users are logged out.\n\n```md\n## Acceptance criteria\n- not this one\n```\n\n## Notes\n\n- not a criterion",
    criteria: [{ text: "Sessions last a day\n- also on mobile" }, { id: "AC7", text: "Logout works" }],
  });
});

it("takes criteria out of a section that also has prose, and finds those of a second section", () => {
  const { description, criteria } = parseSpec("# T\n\n## Acceptance criteria\n\nAll of these:\n\n- one\n- two");
  expect([description, criteria]).toEqual([
    "## Acceptance criteria\n\nAll of these:",
    [{ text: "one" }, { text: "two" }],
  ]);
  expect(parseSpec(`# T\n\n${description}\n\n## Acceptance criteria\n\n- one\n- three`)).toMatchObject({
    description,
    criteria: [{ text: "one" }, { text: "three" }],
  });
});

it.each(["**Acceptance criteria:**\n\n", "Acceptance criteria:\n", "### Definition of done\n"])(
  "finds criteria under %j",
  (title) => {
    expect(parseSpec(`# T\n\n${title}1. One\n2. Two\n`).criteria).toEqual([{ text: "One" }, { text: "Two" }]);
  },
);

it("reads a long list of criteria whole", () => {
  const criteria = Array.from({ length: 200 }, (_, index) => ({ text: `${index}${"\nmore\n\nwords".repeat(index)}` }));
  const items = criteria.map(({ text }) => `- ${text.replaceAll("\n", "\n  ")}\n`).join("");
  expect(parseSpec(`# T\n\n## Acceptance criteria\n\n${items}`)).toEqual({ title: "T", description: "", criteria });
});

it("reads an item with a long log in it whole, and the criteria that follow", () => {
  const text = `It prints:\n\n\`\`\`\n${"# A line of the log\n".repeat(2000)}\`\`\``;
  const description = `1. Start it\n2. ${text.replaceAll("\n", "\n   ")}\n3. Stop it`;
  const items = `- ${text.replaceAll("\n", "\n  ")}\n- It ends`;
  expect(parseSpec(`# T\n\n${description}\n\n## Acceptance criteria\n\n${items}`)).toEqual({
    title: "T",
    description,
    criteria: [{ text }, { text: "It ends" }],
  });
});

it("takes plain words as the title, and keeps long ones whole in the description", () => {
  expect(parseSpec("Add a --verbose flag")).toMatchObject({
    title: "Add a --verbose flag",
    description: "",
    criteria: [],
  });
  const long = "word ".repeat(100).trim();
  expect(parseSpec(long)).toMatchObject({ title: expect.stringMatching(/^word.{195}…$/), description: long });
});

it.each([
  ["empty", " \n"],
  ["not text", "PK\0\0"],
  ["priority", "---\npriority: whenever\n---\n# T"],
  ["front matter", "---\na: [\n---\n# T"],
  ["longer than", "x".repeat(1_000_001)],
  ["nests", `# T\n\n${"> ".repeat(5000)}x`],
  [
    "nests",
    Array.from({ length: 1000 }, (_, depth) => `${" ".repeat(depth * 2)}- x`)
      .join("\n")
      .slice(0, 999_000),
  ],
])("refuses, saying %j", (cause, text) => {
  expect(parseSpec(text)).toMatchObject({ code: "invalid_spec", message: expect.stringContaining(cause) });
});

it("reads prerequisites from the front matter, and refuses those that are no numbers", () => {
  const withNeeds = (line) => parseSpec(`---\n${line}\n---\n# Title`);
  for (const line of ["prerequisites: [1, 12]", 'needs: "#1, #12"'])
    expect(withNeeds(line).prerequisites).toEqual([1, 12]);
  expect(withNeeds("needs: the login").message).toContain("prerequisites");
  expect(withNeeds("priority: high")).not.toHaveProperty("prerequisites");
});

it("drops no word, and throws on nothing", () => {
  const prefix = fc.constantFrom(
    "",
    "# ",
    "## ",
    "- ",
    "  - ",
    "1. ",
    "> ",
    "    ",
    "\t",
    "- [ ] ",
    "[link]: ",
    "<!-- ",
  );
  const line = fc.oneof(
    fc.tuple(prefix, fc.nat(1e6)).map(([start, n]) => `${start}w${n}w`),
    fc.constantFrom("", "```", "===", "## Acceptance criteria", "Acceptance criteria:"),
  );
  fc.assert(
    fc.property(fc.array(line, { maxLength: 15 }), (lines) => {
      const text = lines.join("\n");
      const draft = parseSpec(text);
      const kept = isRefusal(draft) ? "" : JSON.stringify(draft);
      expect((text.match(/w\d+w/g) ?? []).filter((word) => !kept.includes(word))).toEqual([]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

it("keeps a criterion's id across an edit, and gives a new one an id that was not in use", () => {
  const earlier = numberCriteria([{ text: "a" }, { text: "b" }]);
  expect(numberCriteria([{ text: "c" }, { text: "b" }, { text: "b" }], earlier).map(({ id }) => id)).toEqual([
    "AC3",
    "AC2",
    "AC4",
  ]);
});

it.each([
  "\n\n---\nTitle: Fix #12 now\nTags: bug; ui\nDepends-On: #1, #2\nPriority:\u00a0HIGH\n---\n##Acceptance Criteria (all)\n•\tOne\n•\tTwo",
  "```markdown\n---\nlabels: [bug, ui]\nneeds: [#1, #2]\npriority: high\n...\n#\u00a0Fix #12 now\n## ✅ Acceptance criteria\n-\u00a0One\n- Two\n```\n",
  "---\rlabel: bug, ui\rblocked_by:\r  - #1\r  - 2\rpriority: high # soon\racceptance_criteria:\r  - One\r  - Two\r---\r# Fix #12 now",
  "---\nlabels: bug, ui\nneeds: 1 2\npriority: high\n---\nFix #12 now\n**Acceptance criteria**\n- One\n- Two",
])("reads %j as it was meant", (text) => {
  expect(parseSpec(text)).toEqual({
    title: "Fix #12 now",
    description: "",
    priority: "high",
    labels: ["bug", "ui"],
    prerequisites: [1, 2],
    criteria: [{ text: "One" }, { text: "Two" }],
  });
});

it.each([
  ["has no end", "---\npriority: high\n\n# T"],
  ["a space after the colon", "---\npriority:high\n---\n# T"],
  ["TOML", '+++\ntitle = "T"\n+++\n'],
  ["priority twice", "---\npriority: high\nPriority: low\n---\n# T"],
])("refuses front matter, saying %j", (cause, text) => {
  expect(parseSpec(text).message).toContain(cause);
});
