import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { PAGES, ROOT, tokensOf } from "./pages.ts";

/** As GitHub makes it. */
const anchorOf = ({ text }) =>
  text
    .toLowerCase()
    .replaceAll(/[^\w -]/g, "")
    .replaceAll(" ", "-");

const anchors = new Map(PAGES.map((page) => [page, tokensOf(page, "heading").map(anchorOf)]));

const links = PAGES.flatMap((page) => tokensOf(page, "link", "image"))
  .filter(({ href }) => !/^\w+:/.test(href))
  .map(({ page, href }) => {
    const [path, anchor] = href.split("#");
    return { page, href, anchor, target: path ? join(dirname(page), path) : page };
  });

it("leads every relative link to a file, and every anchor to exactly one heading", () => {
  const leads = ({ target, anchor }) =>
    anchor ? anchors.get(target)?.filter((one) => one === anchor).length === 1 : existsSync(join(ROOT, target));
  expect(links.filter((link) => !leads(link)).map(({ page, href }) => `${page}: ${href}`)).toEqual([]);
});

it("links to every page from the README", () => {
  const listed = links.filter(({ page }) => page === "README.md").map(({ target }) => target);
  expect(PAGES.filter((page) => page.startsWith("docs/") && !listed.includes(page))).toEqual([]);
});

it("names only files of the source that exist", () => {
  const paths = PAGES.flatMap((page) => tokensOf(page, "codespan")).filter(({ text }) =>
    /^(packages|plugins|apps|scripts|test)\/[\w./-]+\.(ts|mjs|json)$/.test(text),
  );
  expect(paths).not.toEqual([]);
  expect(paths.filter(({ text }) => !existsSync(join(ROOT, text))).map(({ page, text }) => `${page}: ${text}`)).toEqual(
    [],
  );
});
