import { EventEmitter } from "node:events";
import { appendFileSync, existsSync, mkdirSync, statSync } from "node:fs";
import { open, rm } from "node:fs/promises";
import { join } from "node:path";
import { type LogEntry, logEntrySchema, type Logger, type Transcripts } from "@railyard/core";
import { scrubStreams } from "./scrub.ts";

/** Larger than any one entry. */
const PAGE_BYTES = 256 * 1024;
const MAX_ANSWER_CHARACTERS = 512 * 1024;
const FILE_PAGE_BYTES = 64 * 1024;
const NEWLINE = 0x0a;
const ENTRY_START = '{"at":"';

async function bytesOf(path: string, offset: number, length: number) {
  const file = await open(path);
  const { buffer, bytesRead } = await file
    .read(Buffer.allocUnsafe(length), 0, length, offset)
    .finally(() => file.close());
  return buffer.subarray(0, bytesRead);
}

function parseEntry(line: string, id: number): LogEntry[] {
  try {
    // A crash can leave half an entry, to which the next one is appended.
    return [logEntrySchema.parse({ ...JSON.parse(line.slice(line.lastIndexOf(ENTRY_START))), id })];
  } catch {
    return [];
  }
}

/** One file of JSON lines for each run. An entry's id is the offset at which it ends, so paging needs no other index. */
export function fileTranscripts({ root, logger }: { root: string; logger: Logger }): Transcripts {
  const pending = new Map<string, string>();
  const appended = new EventEmitter().setMaxListeners(0);
  const fileOf = (runId: string) => join(root, runId, "log.jsonl");
  let scheduled: NodeJS.Immediate | undefined;

  function flush() {
    clearImmediate(scheduled);
    scheduled = undefined;
    const batches = [...pending];
    pending.clear();
    for (const [runId, lines] of batches) {
      try {
        if (!existsSync(fileOf(runId))) mkdirSync(join(root, runId), { recursive: true, mode: 0o700 });
        appendFileSync(fileOf(runId), lines);
      } catch (error) {
        logger.error(`The log of ${runId} could not be written`, error);
      }
      appended.emit(runId);
    }
  }

  return {
    append(runId, { at, stepId, type, text }) {
      pending.set(runId, `${pending.get(runId) ?? ""}${JSON.stringify({ at, stepId, type, text })}\n`);
      scheduled ??= setImmediate(flush);
    },

    async read(runId, after) {
      flush();
      if (!existsSync(fileOf(runId))) return [];
      const page = await bytesOf(fileOf(runId), after, PAGE_BYTES);
      const entries: LogEntry[] = [];
      for (let start = 0, end; (end = page.indexOf(NEWLINE, start)) >= 0; start = end + 1)
        entries.push(...parseEntry(page.toString("utf8", start, end), after + end + 1));
      return entries;
    },

    async readBack(runId, { upTo = Infinity, search = "", type, limit }, signal) {
      flush();
      const wanted = search.toLowerCase();
      // Lines are sifted as they are stored, so that only a likely match is parsed.
      const marks = [JSON.stringify(wanted).slice(1, -1), type ? `"type":"${type}"` : ""].filter(Boolean);
      const mayMatch = (stored: string) => marks.every((mark) => stored.toLowerCase().includes(mark));
      const entries: LogEntry[] = [];
      let characters = 0;
      let end = Math.min(upTo, statSync(fileOf(runId), { throwIfNoEntry: false })?.size ?? 0);
      while (end > 0) {
        signal.throwIfAborted();
        const offset = Math.max(0, end - PAGE_BYTES);
        const page = await bytesOf(fileOf(runId), offset, end - offset);
        // Unless the page is the first, its first line may have begun in the one before.
        const first = offset === 0 ? 0 : page.indexOf(NEWLINE) + 1;
        let lineEnd = mayMatch(page.toString()) ? page.lastIndexOf(NEWLINE) + 1 : first;
        while (lineEnd > first) {
          if (entries.length >= limit || characters >= MAX_ANSWER_CHARACTERS)
            return { entries: entries.toReversed(), earlier: offset + lineEnd };
          const start = lineEnd < 2 ? 0 : page.lastIndexOf(NEWLINE, lineEnd - 2) + 1;
          const line = page.toString("utf8", start, lineEnd - 1);
          for (const entry of mayMatch(line) ? parseEntry(line, offset + lineEnd) : [])
            if ((type ?? entry.type) === entry.type && entry.text.toLowerCase().includes(wanted)) {
              entries.push(entry);
              characters += entry.text.length;
            }
          lineEnd = start;
        }
        end = first < page.length ? offset + first : offset;
      }
      return { entries: entries.toReversed(), earlier: null };
    },

    onAppend(runId, listener) {
      appended.on(runId, listener);
      return () => appended.off(runId, listener);
    },

    folder: (runId, name) => join(root, runId, name),

    async readFile(path, offset) {
      if (!existsSync(path)) return null;
      const page = await bytesOf(path, offset, FILE_PAGE_BYTES + 1);
      if (page.length <= FILE_PAGE_BYTES) return { text: page.toString(), next: null };
      let end = page.lastIndexOf(NEWLINE, FILE_PAGE_BYTES - 1) + 1 || FILE_PAGE_BYTES;
      // A line longer than a page is cut between characters.
      while (end > FILE_PAGE_BYTES - 3 && (page.readUInt8(end) & 0xc0) === 0x80) end--;
      return { text: page.toString("utf8", 0, end), next: offset + end };
    },

    scrub: (folder, values) =>
      scrubStreams(folder, values).catch((error: unknown) =>
        logger.error(`Secrets in ${folder} could not be masked`, error),
      ),

    remove(runId) {
      pending.delete(runId);
      return rm(join(root, runId), { recursive: true, force: true });
    },

    close: flush,
  };
}
