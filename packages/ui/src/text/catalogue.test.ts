import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";
import { t } from "./index.ts";

const root = join(import.meta.dirname, "..");
const SPOKEN = /^(aria-label|title|label|placeholder|alt|hint|text)$/;

const sources = readdirSync(root, { recursive: true })
  .filter((name) => /(?<!\.test)\.tsx?$/.test(name) && !name.startsWith("text/en"))
  .map((name) => [name, readFileSync(join(root, name), "utf8")]);

function wordsIn(name, source) {
  const words = [];
  function visit(node) {
    const isShown =
      ts.isJsxText(node) ||
      (ts.isStringLiteral(node) && ts.isJsxAttribute(node.parent) && SPOKEN.test(node.parent.name.getText()));
    if (isShown && /\p{L}/u.test(node.text)) words.push(`${name}: ${node.text.trim()}`);
    node.forEachChild(visit);
  }
  visit(ts.createSourceFile(name, source, ts.ScriptTarget.Latest, true));
  return words;
}

it("holds all the words that components show", () => {
  expect(wordsIn("sample.tsx", '<a title="Open">Go {t.on}</a>')).toHaveLength(2);
  expect(sources.flatMap(([name, source]) => wordsIn(name, source))).toEqual([]);
});

it("holds no entry that nothing uses", () => {
  const used = new Set(sources.flatMap(([, source]) => source.match(/\w+/g)));
  const unused = Object.entries(t).flatMap(([area, entries]) =>
    typeof entries === "string"
      ? []
      : Object.keys(entries).flatMap((key) =>
          used.has(key) || used.has(key.replace(/Hint$/, "")) ? [] : `${area}.${key}`,
        ),
  );
  expect(unused).toEqual([]);
});
