import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { scratch, writeFiles } from "../../../../test/support/scratch.ts";
import { codexJournal } from "../codex/journal.ts";
import { geminiJournal } from "../gemini/journal.ts";
import { kimiJournal } from "../kimi/journal.ts";
import { journalReader } from "./journal.ts";
import { spendOf } from "./spend.ts";

const THREAD = "01a2add1-c066-78c1-80d1-12494efc4a60";
const requests = (n) => ({
  inputTokens: 100 * n,
  cacheReadTokens: 1000 * n,
  cacheWriteTokens: 0,
  outputTokens: 20 * n,
});
const linesOf = (entries) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");

/** Where each program records its session, and what it writes for its nth request. */
const programs = {
  codex: {
    open: (home) => codexJournal(home, () => THREAD),
    file: `sessions/2026/12/26/rollout-2026-12-26T00-28-54-${THREAD}.jsonl`,
    entries: (n) => [
      {
        timestamp: "2026-12-25T15:28:55.822Z",
        type: "token_usage_record",
        payload: {
          response_id: `resp_${n}`,
          model: "modèle",
          usage: { input_tokens: 1100, cached_input_tokens: 1000, output_tokens: 20, reasoning_output_tokens: 5 },
        },
      },
    ],
  },
  gemini: {
    open: geminiJournal,
    file: ".gemini/tmp/repo/chats/session-2026-12-25T15-29-82ea429e.jsonl",
    entries: (n) => [
      {
        id: `id-${n}`,
        type: "gemini",
        model: "modèle",
        tokens: { input: 1100, output: 15, cached: 1000, thoughts: 5, total: 1120 },
      },
      { $set: { lastUpdated: "2026-12-25T15:29:01.483Z" } },
    ],
  },
  kimi: {
    open: kimiJournal,
    file: "sessions/wd_repo_a763a25942dd/session_189700f2/agents/main/wire.jsonl",
    entries: (n) => [
      { type: "llm.request", model: "modèle" },
      { type: "usage.record", model: "alias", usage: { inputOther: 100, output: 20, inputCacheRead: 1000 }, time: n },
    ],
  },
};

it.each(Object.keys(programs))(
  "counts each of %s's requests once, in any chunks, with history and repeats, also in a replay",
  (id) => {
    const { open, file, entries } = programs[id];
    const { root } = scratch();
    const written = fc.array(fc.oneof(fc.nat(6), fc.string()), { maxLength: 12 });
    fc.assert(
      fc.property(written, fc.array(fc.nat(300), { maxLength: 8 }), (items, sizes) => {
        const home = mkdtempSync(join(root, "home-"));
        writeFiles(home, { [file]: linesOf([0, 1].flatMap(entries)) });
        const events = [];
        const follow = () =>
          journalReader(open(home), { folder: home, sessionId: THREAD }, (event) => events.push(event));
        const reader = follow();
        let rest = Buffer.from(
          items.map((item) => (typeof item === "number" ? linesOf(entries(item)) : `${item}\n`)).join(""),
        );
        for (const size of [...sizes, Infinity]) {
          appendFileSync(join(home, file), rest.subarray(0, size));
          rest = rest.subarray(size);
          reader.read();
        }
        const count = new Set(items.filter((item) => typeof item === "number" && item > 1)).size;
        expect(reader.requests).toEqual(
          Array.from({ length: count }, () => ({ model: "modèle", usage: requests(1), oneRequest: true })),
        );
        expect(events.at(-1)?.usage).toEqual(count > 0 ? requests(count) : undefined);
        const replay = follow();
        replay.read();
        expect(replay.requests).toEqual(reader.requests);
        rmSync(home, { recursive: true });
      }),
      { seed: 1, numRuns: 25 },
    );
  },
);

it("counts nothing from a history that turns up only after the call began", () => {
  const { root } = scratch();
  const { open, file, entries } = programs.codex;
  const reader = journalReader(open(root), { folder: root, sessionId: THREAD }, () => {});
  writeFiles(root, { [file]: linesOf(entries(0)) });
  reader.read();
  expect(spendOf(reader.requests)).toEqual({});
});

it("passes on Codex's quota windows, after a line of 10 MB", () => {
  const { root } = scratch();
  const { open, file } = programs.codex;
  const limits = { primary: { used_percent: 95, window_minutes: 300, resets_at: 1_798_191_699 }, secondary: null };
  const count = { timestamp: "now", type: "event_msg", payload: { type: "token_count", rate_limits: limits } };
  writeFiles(root, { [file]: linesOf(["x".repeat(10_000_000), count]) });
  const events = [];
  journalReader(open(root), { folder: root, sessionId: null }, (event) => events.push(event)).read();
  expect(events).toEqual([
    {
      type: "quota",
      window: { name: "five_hour", status: "warning", used: 0.95, resetsAt: "2026-12-25T09:41:39.000Z" },
    },
  ]);
});

it("adds to the known requests only what the totals have beyond them", () => {
  const one = { model: "a", usage: requests(1), oneRequest: true };
  const router = { model: "b", usage: requests(1) };
  expect(spendOf([one, one], [{ model: "a", usage: requests(2) }, router]).portions).toEqual([one, one, router]);
  expect(spendOf([one], [{ usage: requests(3) }]).portions).toEqual([one, { usage: requests(2) }]);
  expect(spendOf([one, one], [{ usage: requests(1) }]).usage).toEqual(requests(2));
  expect(spendOf([one, one], [{ model: "a-latest", usage: requests(2) }]).usage).toEqual(requests(2));
});
