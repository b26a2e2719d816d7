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
