// What fuzzing has found. A flood is so long that reading it in quadratic time would count as a hang.
import { describe, expect, it } from "vitest";
import { changedScripts } from "../packages/core/src/weakening/scripts.ts";
import { flooded, unlessItHangs } from "./support/fuzz.ts";
import { judge, parsers } from "./support/parsers.ts";

async function read(parser, text) {
  const result = await unlessItHangs(() => parsers[parser].read(text));
  judge(result, text);
  return JSON.stringify(result);
}

const DEEP = "[".repeat(8000) + "]".repeat(8000);
const UNPRINTABLE = '{"toString":1,"valueOf":1}';
const frontMatter = (fields) => `---\n${fields}\n---\n# A`;
const sheet = (column, cell) => `Title,Needs,Needs review,${column}\nA,,,"${cell.replaceAll('"', '""')}"`;
const document = (node) => JSON.stringify({ type: "doc", content: [node] });

describe("no longer throws or misreads", () => {
  it.for([
    ["an alias inside its own anchor", "a Markdown import", frontMatter("owner: &a [*a]"), "levels deep"],
    ["deep front matter", "a spec", frontMatter(`owner: ${DEEP}`), "levels deep"],
    ["an order that is a mapping", "a Markdown import", frontMatter(`order: ${UNPRINTABLE}`), '"title":"A"'],
    [
      "plain criteria beside verbatim",
      "a Markdown import",
      frontMatter("criteria: One\nverbatim: true"),
      '[{"text":"One"}]',
    ],
    ["an endless order", "a Markdown import", frontMatter("order: 1e999"), '"title":"A"'],
    ["a line separator in a heading", "Jira's wiki text", "h1. A\u2028B", "# A\u2028B"],
    ["a deep configuration", "manifests and scripts", `{"jest":${DEEP}}`, "package.json was changed"],
    ["a password of two lines", "secrets in a file", 'URL="db://a:first-line\\nsecond-line@b"', '"second-line"'],
    ["a loop that holds itself", "a loop file", "id: a\nlimits: &a { a: *a }", "levels deep"],
    ["deep settings", "railyard.yaml", `checks: ${DEEP}`, "levels deep"],
    [
      "a deep field of a ticket",
      "a specrails import",
      `{"revision":1,"tickets":{"1":{"title":"A","a":${DEEP}}}}`,
      "levels deep",
    ],
    ["an object among labels", "a CSV import", sheet("Labels", '[{"a":1}]'), String.raw`"labels":["{\"a\":1}"]`],
    ["a deep list of labels", "a CSV import", sheet("Labels", DEEP), "at most 100 characters"],
    ["a deep reply", "a reply", `{"a":${DEEP}}`, "[null,null]"],
    [
      "a deep input of a tool",
      "Gemini CLI's stream",
      `{"type":"tool_use","tool_name":"ask","parameters":{"a":${DEEP}}}`,
      "ask …",
    ],
    ["a script that is an object", "manifests and scripts", `{"scripts":{"test":${UNPRINTABLE}}}`, "was changed"],
    [
      "a heading of level -1",
      "a Jira document",
      document({ type: "heading", attrs: { level: -1 }, content: [{ type: "text", text: "A" }] }),
      '"# A"',
    ],
    [
      "a mark called constructor",
      "a Jira document",
      document({ type: "text", text: "A", marks: [{ type: "constructor" }] }),
      '"A"',
    ],
    ["deep quotes", "Markdown for Jira", `${"> ".repeat(2400)}A`, "A"],
  ])("%s in %s", async ([, parser, text, expected]) => {
    expect(await read(parser, text)).toContain(expected);
  });
});

describe("no longer hangs on", () => {
  it.for([
    ["a log pasted below an item", "a spec", { before: "# A\n\n- See\n", unit: "at a.js\n" }, 600_000, '"title":"A"'],
    ["a quote with lazy lines", "a spec", { before: "# A\n\n", unit: "> > a\nb\n" }, 200_000, '"title":"A"'],
    ["many keys", "a spec", { before: "---\n", unit: "k§: v\n", after: "---\n# A" }, 900_000, "2,000 entries"],
    ["many keys", "a loop file", { unit: "k§: v\n" }, 2_000_000, "2,000 entries"],
    ["many errors on a line", "railyard.yaml", { before: "a: b\n", unit: "}" }, 60_000, "at line 2"],
    ["zeros in an id", "a CSV import", { before: "ID,Title\n", unit: "0", after: "a,A" }, 400_000, '"title":"A"'],
    ["empty lines", "an OpenSpec import", { before: "# A\n", unit: "\n", after: "B" }, 300_000, '"title":"A"'],
    ["many tokens", "a shell line with tokens", { before: "echo ", unit: "{{a}} " }, 65_536, "100 tokens"],
    [
      "open expansions",
      "a shell line with tokens",
      { before: "echo ", unit: "${ ", after: ` }${" {{a}}".repeat(99)}` },
      65_536,
      "RAILYARD_VALUE_1",
    ],
    [
      "many shells",
      "a shell line with tokens",
      { before: "echo ", unit: "sh ", after: " {{a}}".repeat(99) },
      65_536,
      "RAILYARD_VALUE_1",
    ],
    ["alternatives", "a glob", { unit: "{a,a}", after: "b" }, 300, "false"],
    ["open macros", "Jira's wiki text", { unit: "{code:a}" }, 1_000_000, "{code:a}"],
    ["a log pasted below an item", "Markdown for Jira", { before: "- See\n", unit: "at a.js\n" }, 600_000, "See"],
  ])("%s in %s", async ([, parser, flood, length, expected]) => {
    expect(await read(parser, flooded(flood, length))).toContain(expected);
  });
});

it("no longer hangs on a long Makefile", async () => {
  const before = flooded({ unit: "a§:\n" }, 2_000_000);
  const adding = async (path) =>
    path === "Makefile" ? { path, before, after: `${before}more:\n` } : { path, before: null, after: null };
  expect(await changedScripts([{ run: "make" }], new Set(["Makefile"]), adding)).toEqual([]);
});
