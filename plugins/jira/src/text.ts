import { z } from "zod";
import { type Node, nodeSchema, paragraph, text } from "./adf.ts";
import { markdownOf } from "./adf-to-markdown.ts";
import { wikiOf } from "./adf-to-wiki.ts";
import { type Config, isCloud } from "./config.ts";
import { blocksOf } from "./markdown-to-adf.ts";
import { wikiBlocks } from "./wiki-to-markdown.ts";

/** Jira Cloud has a document where Data Center has wiki text. */
export const textSchema = z.union([z.string(), nodeSchema]).nullish();
type Text = z.infer<typeof textSchema>;

const MARKER = /^\((railyard_\w+)\)$/;

const partsOf = (stored: Text): { source: string | Node; markdown: string }[] =>
  typeof stored === "string"
    ? wikiBlocks(stored)
    : (stored?.content ?? []).map((source) => ({ source, markdown: markdownOf(source) }));

export function readText(stored: Text) {
  const parts = partsOf(stored).map(({ markdown }) => markdown);
  return {
    body: parts.filter((part) => part.trim() && !MARKER.test(part)).join("\n\n"),
    marker: parts.flatMap((part) => MARKER.exec(part)?.[1] ?? []).at(-1) ?? null,
  };
}

/** A block that has not changed stays as Jira has it, with the pictures, mentions and colours that Markdown lacks. */
export function writeText(config: Config, markdown: string, { marker, old }: { marker?: string; old?: Text } = {}) {
  const blocks = restored([...blocksOf(markdown), ...(marker ? [paragraph(text(`(${marker})`))] : [])], old);
  return isCloud(config)
    ? { type: "doc", version: 1, content: blocks.filter((block) => typeof block !== "string") }
    : blocks.map((block) => (typeof block === "string" ? block : wikiOf(block))).join("\n\n");
}

const meaningsOf = (blocks: Node[]) => blocks.map((block) => JSON.stringify(block));

/** One block of Jira's may be several in Markdown, as a group of attachments is, or none, as a macro is. */
function restored(blocks: Node[], old: Text) {
  const parts = partsOf(old).map(({ source, markdown }) => ({ source, meanings: meaningsOf(blocksOf(markdown)) }));
  const unused = new Set(parts.filter(({ meanings }) => meanings.length > 0));
  const meanings = meaningsOf(blocks);
  const all: (string | Node)[] = [];
  let next = 0;
  for (const [at, block] of blocks.entries()) {
    if (at < next) continue;
    const part = [...unused].find((one) => one.meanings.every((meaning, index) => meaning === meanings[at + index]));
    if (part) unused.delete(part);
    all.push(part?.source ?? block);
    next = at + (part?.meanings.length ?? 1);
  }
  const unseen = parts.filter(
    (part) => part.meanings.length === 0 && typeof part.source !== "string" && part.source.type !== "paragraph",
  );
  return [...all, ...unseen.map(({ source }) => source)];
}

export const asStored = (markdown: string, config: Config) => readText(writeText(config, markdown)).body;
