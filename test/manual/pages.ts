import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Lexer, walkTokens } from "marked";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const inFolder = (folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`);

export const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  ...inFolder("docs").filter((path) => path.endsWith(".md")),
  ...inFolder("plugins")
    .map((folder) => `${folder}/README.md`)
    .filter((path) => existsSync(join(ROOT, path))),
];

export const textOf = (page) => readFileSync(join(ROOT, page), "utf8");

/** Each Markdown token of a page, in order, with the text of the heading that it stands under. */
function read(page) {
  const tokens = [];
  let under;
  for (const block of Lexer.lex(textOf(page))) {
    if (block.type === "heading") under = block.text;
    void walkTokens([block], (token) => void tokens.push({ ...token, page, under }));
  }
  return tokens;
}

const known = new Map();

export function tokensOf(page, ...types) {
  if (!known.has(page)) known.set(page, read(page));
  return known.get(page).filter(({ type }) => types.includes(type));
}

export const blocksOf = (page, language) => tokensOf(page, "code").filter(({ lang }) => lang === language);

/** The one block of code in this language under this heading. */
export function example(page, heading, language) {
  const blocks = blocksOf(page, language).filter(({ under }) => under === heading);
  if (blocks.length !== 1) throw new Error(`${page} has ${blocks.length} ${language} blocks under "${heading}".`);
  return blocks[0].text;
}

/** A script's commands, one to a line and without comments. */
export const linesOf = (script) =>
  script
    .replaceAll("\\\n", "")
    .split("\n")
    .map((line) => line.replace(/(^|\s+)# .*/, ""))
    .filter(Boolean);
