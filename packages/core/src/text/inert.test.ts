import fc from "fast-check";
import { marked } from "marked";
import { expect, it } from "vitest";
import { cell, quoted } from "./inert.ts";

const pieces = [
  "@ana",
  "#12",
  "!12",
  "\n/merge",
  "<img src=x>",
  "<!--",
  "![a](b)",
  "`",
  "``",
  "\n```\n",
  "\n~~~\n",
  "\\",
  "|",
  "\n",
  "\n\n",
  "\n- ",
  "    ",
  " ",
  "&#64;ana",
];

it("lets no text, however it is nested, make HTML, an image, a mention or a reference, or swallow what follows", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 14 }), (parts) => {
      const text = parts.join("");
      const html = marked.parse(`${quoted(text)}\n\n| A | B |\n| - | - |\n| ${cell(text)} | last |\n`, {
        async: false,
      });
      expect(html).not.toMatch(/<img|<!--/);
      expect(html.replace(/<code[\s\S]*?<\/code>/g, "").replace(/&#39;/g, "")).not.toMatch(/@ana|[#!]12|&#64;/);
      // GitLab obeys such a line.
      expect(quoted(text)).not.toMatch(/^\//m);
      expect(html).toContain("<td>last</td>");
    }),
    { seed: 1, numRuns: 3000 },
  );
});

it("leaves code as it was written", () => {
  expect(marked.parse(quoted("Use `a<b>[0]`:\n```js\nx = '#1'\n```"), { async: false })).toMatch(
    /<code>a&lt;b&gt;\[0\]<\/code>[\s\S]*<pre><code>x = &#39;#1&#39;\n/,
  );
});
