import { appendFileSync } from "node:fs";
import { expect, it } from "vitest";
import { scratch } from "../../../test/support/scratch.ts";
import { fileTranscripts } from "./transcripts.ts";

const entry = (text) => ({ at: "2026-01-01T00:00:00.000Z", stepId: "step", type: "text", text });

it("pages through a long log, and loses only the entry that a crash tore", async () => {
  const box = scratch();
  const transcripts = fileTranscripts({ root: box.root, logger: console });
  const texts = Array.from({ length: 5000 }, (_, index) => `é ${index} {"at":"${"x".repeat(100)}`);
  transcripts.append("run", entry(texts[0]));
  transcripts.close();
  appendFileSync(box.file("run/log.jsonl"), '{"at":"2026-01-01T00:0');
  for (const text of texts.slice(1)) transcripts.append("run", entry(text));

  const pages = [await transcripts.read("run", 0)];
  while (pages.at(-1).length > 0) pages.push(await transcripts.read("run", pages.at(-1).at(-1).id));
  expect(pages.length).toBeGreaterThan(2);
  expect(pages.flat().map(({ text }) => text)).toEqual(texts);
});

it("pages backwards through the same entries, and through those that hold a text", async () => {
  const box = scratch();
  const transcripts = fileTranscripts({ root: box.root, logger: console });
  const texts = Array.from(
    { length: 3000 },
    (_, index) => `${index % 7 ? "é" : 'É "q"'} ${"x".repeat(index % 100 ? 90 : 15_000)}`,
  );
  for (const text of texts) transcripts.append("run", entry(text));
  transcripts.close();
  appendFileSync(box.file("run/log.jsonl"), '{"at":"2026-01-01T00:0');

  async function all(query) {
    const entries = [];
    for (let upTo; upTo !== null;) {
      const page = await transcripts.readBack("run", { ...query, upTo }, new AbortController().signal);
      entries.unshift(...page.entries);
      upTo = page.earlier;
    }
    return entries;
  }
  const everything = await all({ limit: 700 });
  expect(everything.map(({ text }) => text)).toEqual(texts);
  expect((await transcripts.read("run", everything[1500].id))[0]).toEqual(everything[1501]);
  expect(await all({ limit: 50, search: 'é "Q' })).toEqual(everything.filter((_, index) => index % 7 === 0));
  expect(await all({ limit: 50, search: "stepId" })).toEqual([]);
  expect(await all({ limit: 50, type: "step" })).toEqual([]);
});
