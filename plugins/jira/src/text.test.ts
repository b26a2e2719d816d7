import fc from "fast-check";
import { expect, it } from "vitest";
import { asStored, readText, writeText } from "./text.ts";

const [cloud, dataCenter] = [{ email: "ada@example.com" }, {}];

const MARKDOWN = [
  "## Why",
  "Some **bold**, *slanted*, ~~struck~~ and `a_b{c}` text,\nwith [a link](https://example.com/a) and https://example.com/b.",
  "No {macro}, [~mention], !picture.png! or a|b, in snake_case or 3 - 2.",
  "- one\n  - deeper\n- [ ] two",
  "```js\nconst a = [*b*];\n\nc();\n```",
  "> Quoted",
  "| A | B |\n| --- | --- |\n| 1 | 2 |",
  "---",
].join("\n\n");

it.each([cloud, dataCenter])("reads back the Markdown that it wrote, and its marker", (config) => {
  expect(readText(writeText(config, MARKDOWN, { marker: "railyard_a1" }))).toEqual({
    body: MARKDOWN,
    marker: "railyard_a1",
  });
});

it("writes wiki text in which a user's signs stay text", () => {
  expect(writeText(dataCenter, "# A\n\n**b** {c} [~d]\n\n1. e\n   - f")).toBe(
    "h1. A\n\n*b* \\{c\\} \\[\\~d\\]\n\n# e\n#* f",
  );
  expect(writeText(dataCenter, "```ts\na\n```")).toBe("{noformat}\na\n{noformat}");
});

it("keeps what Markdown lacks in the blocks that were not edited", () => {
  const wiki =
    "Ask [~ada] about !shot.png|thumbnail!\r\n\r\n{panel:title=Note}\r\nMind {color:red}this{color}\r\n{panel}\r\nOld";
  expect(writeText(dataCenter, readText(wiki).body.replace("Old", "New"), { old: wiki })).toBe(
    "Ask [~ada] about !shot.png|thumbnail!\n\n{panel:title=Note}\nMind {color:red}this{color}\n{panel}\n\nNew",
  );
  const text = (words) => ({ type: "text", text: words });
  const kept = [
    { type: "mediaSingle", content: [{ type: "media", attrs: { id: "1", alt: "shot.png" } }] },
    { type: "paragraph", content: [text("Ask "), { type: "mention", attrs: { id: "2", text: "@Ada" } }] },
    { type: "taskList", content: [{ type: "taskItem", attrs: { state: "DONE" }, content: [text("Do")] }] },
  ];
  const old = { type: "doc", content: kept };
  expect(readText(old).body).toBe("(in Jira: shot.png)\n\nAsk @Ada\n\n- [x] Do");
  expect(writeText(cloud, `${readText(old).body}\n\nNew`, { old }).content).toEqual([
    ...kept,
    { type: "paragraph", content: [text("New")] },
  ]);
  const files = ["2", "3"].map((id) => ({ type: "media", attrs: { id } }));
  const rich = {
    type: "doc",
    content: [
      { type: "mediaGroup", content: files },
      { type: "extension", attrs: { extensionKey: "chart" } },
    ],
  };
  expect(writeText(cloud, `New\n\n${readText(rich).body}`, { old: rich }).content.slice(1)).toEqual(rich.content);
});

it("loses no word and no marker, whatever stands around them", () => {
  const signs = fc.constantFrom(
    ..."*_`~#>-|[]{}!\\ ".split(""),
    "\n",
    "\n\n",
    "```",
    "{code}",
    "{quote}",
    "1. ",
    "- ",
    "    ",
  );
  const noise = fc.array(signs, { maxLength: 6 }).map((all) => all.join(""));
  fc.assert(
    fc.property(noise, noise, fc.constantFrom(cloud, dataCenter), (before, after, config) => {
      const markdown = `${before}\n\nneedle ${after}`;
      expect(asStored(markdown, config)).toContain("needle");
      expect(readText(writeText(config, markdown, { marker: "railyard_a1" })).marker).toBe("railyard_a1");
      expect(JSON.stringify(writeText(cloud, markdown))).not.toContain('"text":""');
    }),
    { seed: 11, numRuns: 300 },
  );
});
