// The parsers that this project wrote. Each has samples, the signs that mean something in its format, the length of a
// flood, and `read`, which gives what would be stored or shown and demands what must hold of any result.
import { readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { streamReader as claudeReader } from "../../packages/adapters-providers/src/claude/stream.ts";
import { codexJournal } from "../../packages/adapters-providers/src/codex/journal.ts";
import { streamReader as codexReader } from "../../packages/adapters-providers/src/codex/stream.ts";
import { geminiJournal } from "../../packages/adapters-providers/src/gemini/journal.ts";
import { streamReader as geminiReader } from "../../packages/adapters-providers/src/gemini/stream.ts";
import { kimiJournal } from "../../packages/adapters-providers/src/kimi/journal.ts";
import { streamReader as kimiReader } from "../../packages/adapters-providers/src/kimi/stream.ts";
import { isLimitMessage } from "../../packages/adapters-providers/src/shared/limit.ts";
import { resetIn } from "../../packages/adapters-providers/src/shared/reset.ts";
import { changedFileSchema, changedFiles } from "../../packages/core/src/delivery/changes.ts";
import { isRefusal } from "../../packages/core/src/errors.ts";
import { parseForgeHost, parseRemote, parseServer } from "../../packages/core/src/forges/address.ts";
import { toEntry } from "../../packages/core/src/imports/entry.ts";
import { readingSchema } from "../../packages/core/src/imports/importer.ts";
import { importerContext } from "../../packages/core/src/imports/source.ts";
import { fixedConstants } from "../../packages/core/src/loops/constants.ts";
import { parseLoopFile, renderLoopFile } from "../../packages/core/src/loops/file.ts";
import { bindTokens } from "../../packages/core/src/loops/shell-line.ts";
import { tokensOf } from "../../packages/core/src/loops/template.ts";
import { parseToken } from "../../packages/core/src/loops/tokens.ts";
import { validateLoop } from "../../packages/core/src/loops/validate.ts";
import { splitMentions } from "../../packages/core/src/missions/mentions.ts";
import { readAgentFile } from "../../packages/core/src/profiles/agent-file.ts";
import { withoutNoise } from "../../packages/core/src/recovery/same-failure.ts";
import { denialsUnder } from "../../packages/core/src/sandbox/denials.ts";
import { secretsInFile } from "../../packages/core/src/secrets/known.ts";
import { secretsIn } from "../../packages/core/src/secrets/scan.ts";
import { parseRepositoryFile } from "../../packages/core/src/settings/repository-file.ts";
import { parseSpec } from "../../packages/core/src/specs/markdown.ts";
import { adviseOn } from "../../packages/core/src/specs/quality.ts";
import { offeredKinds } from "../../packages/core/src/steps/offered.ts";
import { blockedQuestion, lastJsonObject } from "../../packages/core/src/steps/reply.ts";
import { readJUnit } from "../../packages/core/src/test-results/junit.ts";
import { testResultsReader } from "../../packages/core/src/test-results/reader.ts";
import { testResultsSchema } from "../../packages/core/src/test-results/results.ts";
import { matcherFor } from "../../packages/core/src/text/glob.ts";
import { globSchema } from "../../packages/core/src/text/glob-schema.ts";
import { cell, quoted } from "../../packages/core/src/text/inert.ts";
import { detectCommands } from "../../packages/core/src/verification/detect.ts";
import { failureDigest } from "../../packages/core/src/verification/failure-digest.ts";
import { compareTests } from "../../packages/core/src/weakening/compare.ts";
import { configurationChange } from "../../packages/core/src/weakening/configuration.ts";
import { changedScripts } from "../../packages/core/src/weakening/scripts.ts";
import { linesOf as diffLines } from "../../packages/ui/src/diff/lines.ts";
import { spendIn } from "../../plugins/acp/src/spend.ts";
import { updateReader } from "../../plugins/acp/src/updates.ts";
import { readSheets } from "../../plugins/import-csv/src/read.ts";
import { readBacklogs } from "../../plugins/import-json/src/backlog.ts";
import { readFolder } from "../../plugins/import-markdown/src/read.ts";
import { readChanges } from "../../plugins/import-openspec/src/changes.ts";
import { readStore } from "../../plugins/import-specrails/src/store.ts";
import { readText, textSchema, writeText } from "../../plugins/jira/src/text.ts";
import { completionReader } from "../../plugins/openai-compatible/src/stream.ts";
import { JIRA, LINEAR, specrails } from "./backlogs.ts";
import * as samples from "./formats.ts";

const inProject = (path) => new URL(`../../${path}`, import.meta.url);
const recordings = (folder, name) =>
  readdirSync(inProject(folder))
    .filter((file) => name.test(file))
    .map((file) => readFileSync(inProject(`${folder}/${file}`), "utf8"));

const signs = (text) => text.split("¦");
const MARKDOWN = signs(
  "# ¦- ¦- a\n¦  - a\n¦1. ¦> ¦> a\nb\n¦a\n¦```¦```\n¦~~~\n¦---\n¦===\n¦- [ ] ¦<div>¦<!--¦<a b¦[a]: ¦[a](¦![¦|a¦|-¦*a ¦**¦_a ¦`a``¦\n## Acceptance criteria\n",
);
const YAML = signs('k§: v\n¦  k§: v\n¦- ¦- a\n¦? ¦[¦{a: ¦a, ¦k§: &a§ v\n¦k§: *a\n¦<<: *a\n¦: |\n¦ #¦---\n¦!a ¦"');
const JSON_SIGNS = signs('[¦{"a":¦"k§":0,¦0,¦{},¦\\"¦\\u0000¦\\ud800');
const WIKI = signs(
  "{code}¦{code:a}¦{noformat}¦{quote}¦{panel}¦{{¦{color¦h1. ¦* ¦** a\n¦*a ¦_a ¦-a ¦||¦|a¦|a\n¦[a|¦[https://",
);

/** An importer refuses with a plain `Error`. */
const importer =
  (read, ...paths) =>
  (text) => {
    const files = paths.map((path) => ({ path, text: () => text }));
    let reading;
    try {
      reading = read(files, importerContext);
    } catch (error) {
      if (error.constructor === Error) return error.message;
      throw error;
    }
    return [readingSchema.parse(reading), reading.records.slice(0, 100).map(toEntry)];
  };

const provider = (id, streamReader, setting) => ({
  samples: recordings(`packages/adapters-providers/src/${id}/recordings`, /\.jsonl$/),
  signs: JSON_SIGNS,
  read(text) {
    const events = [];
    const reader = streamReader((event) => events.push(event), setting);
    for (const line of text.split("\n")) reader.read(line);
    // The engine judges a reply, whichever provider gave it.
    const { reply: _, ...result } = reader.finish({ exitCode: 1, stderr: text.slice(-8000) }, []);
    const counts = [result, ...events].flatMap(({ usage = {}, costUsd = 0 }) => [...Object.values(usage), costUsd]);
    expect(counts.filter((count) => count !== undefined && !(count >= 0 && count < Infinity))).toEqual([]);
    return [result, events];
  },
});

const testSource = (path, sample, own) => ({
  samples: [sample],
  signs: signs(own),
  read(text) {
    expect(compareTests([{ path, before: text, after: text }])).toEqual({ weakened: [], rewritten: [], fresh: [] });
    return compareTests([{ path, before: sample, after: text }]);
  },
});

function jiraText(stored) {
  const parsed = textSchema.safeParse(stored);
  return parsed.success && readText(parsed.data);
}

function jsonIn(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const vocabulary = { kinds: offeredKinds([]), constants: fixedConstants };
const confinement = { tool: { name: "Seatbelt" }, sealed: [], hidden: [], readable: [], writable: [], sockets: [] };

export const parsers = {
  "a spec": {
    samples: samples.SPECS,
    signs: [...MARKDOWN, ...YAML],
    read(text) {
      const draft = parseSpec(text);
      if (isRefusal(draft)) return draft;
      // Front matter may have keys that a spec has not, and a title loses what a terminal would obey.
      if (text.includes("needle") && !text.includes("---") && !text.includes("\u001b"))
        expect(JSON.stringify(draft)).toContain("needle");
      return [draft, adviseOn(draft)];
    },
  },
  "a CSV import": {
    samples: [JIRA.replaceAll("\r", ""), LINEAR, ...samples.SHEETS],
    signs: [...WIKI, ...signs(',¦;¦"¦""¦a,¦a§\n¦Title,¦0¦#§ ¦[{}]¦sep=;\n')],
    read: importer(readSheets, "backlog.csv"),
  },
  "a JSON import": { samples: [samples.BACKLOG], signs: JSON_SIGNS, read: importer(readBacklogs, "specs.json") },
  "a specrails import": { samples: [specrails()], signs: JSON_SIGNS, read: importer(readStore, "local-tickets.json") },
  "a Markdown import": { samples: samples.SPECS, signs: YAML, read: importer(readFolder, "specs/1-a.md") },
  "an OpenSpec import": {
    samples: [samples.CHANGE],
    signs: [...MARKDOWN, "#### Scenario: a\n"],
    read: importer(readChanges, ...["proposal", "tasks", "specs/a/spec"].map((name) => `changes/a/${name}.md`)),
  },
  "a loop file": {
    samples: [readFileSync(inProject("examples/code-and-docs.yaml"), "utf8"), samples.LOOP],
    signs: [...YAML, "{{", "{{spec}}"],
    read(text) {
      const loop = parseLoopFile(text);
      if (isRefusal(loop)) return loop;
      const again = parseLoopFile(renderLoopFile(loop.id, loop.definition));
      const problems = validateLoop(loop.definition, vocabulary);
      if (problems.length === 0) expect(again).toEqual(loop);
      return [loop, again, problems];
    },
  },
  "a shell line with tokens": {
    samples: samples.SHELL_LINES,
    signs: signs("{{a}}¦{{a§}} ¦{{¦\\{{¦$(¦${¦}¦|¦| env -a ¦sh ¦-c ¦-a ¦a=b ¦\\\\¦'¦\"¦#"),
    flood: 65_536,
    read(text) {
      const { variables, ...bound } = bindTokens(text);
      expect([...variables.keys()]).toEqual([...new Set(tokensOf(text))]);
      return [bound, [...variables.keys()].map(parseToken)];
    },
  },
  "railyard.yaml": { samples: [samples.SETTINGS], signs: YAML, read: (text) => parseRepositoryFile(text, "main") },
  "a custom agent": {
    samples: samples.AGENTS,
    signs: YAML,
    flood: 50_000,
    read(text) {
      const agent = readAgentFile(text);
      expect(agent.name).toMatch(/^(?:[a-z\d]+(?:-[a-z\d]+)*)?$/);
      return agent;
    },
  },
  "a glob": {
    samples: ["src/**/*.{ts,tsx}", "!docs/[a-c]*.md", "./app/(shop)/a?c/"],
    signs: signs("*¦**/¦{a,a}¦{,}¦{¦{1..9}¦[a]¦[[:alpha:]]¦?¦a¦+(a)"),
    flood: 300,
    read(text) {
      const { data: glob } = globSchema.safeParse(text);
      return glob !== undefined && ["src/a.ts", `${"a".repeat(60)}/b`].map(matcherFor([glob]));
    },
  },
  "Claude Code's stream": provider("claude", claudeReader, false),
  "Codex's stream": provider("codex", codexReader, { sessionId: null, sessionUsage: null }),
  "Gemini CLI's stream": provider("gemini", geminiReader),
  "Kimi's stream": provider("kimi", kimiReader),
  "an ACP agent's messages": {
    samples: [samples.ACP_TURN],
    signs: JSON_SIGNS,
    read(text) {
      const [events, messages] = [[], text.split("\n").map(jsonIn)];
      const reader = updateReader((event) => events.push(event));
      reader.begin("s");
      for (const message of messages) reader.read(message);
      const spends = messages.map((message) => spendIn(message));
      const counts = spends.flatMap(({ usage = {} }) => Object.values(usage));
      expect(counts.filter((count) => !Number.isInteger(count) || count < 0)).toEqual([]);
      return [reader.finish(), events, spends];
    },
  },
  "providers' journals": {
    samples: samples.JOURNALS,
    flood: 10_000,
    signs: JSON_SIGNS,
    read: (text) =>
      [codexJournal("", () => null), geminiJournal(""), kimiJournal("")].map((journal) =>
        text.split("\n").map((line) => journal.entryIn(line, "file")),
      ),
  },
  "a chat completion's events": {
    samples: samples.COMPLETIONS,
    signs: [...JSON_SIGNS, "data: ", "data: {}\n", "error: ", "[DONE]"],
    read(text) {
      const [whole, halves, bytes] = [completionReader(), completionReader(), Buffer.from(text)];
      whole.feed(bytes);
      for (const half of [bytes.subarray(0, bytes.length >> 1), bytes.subarray(bytes.length >> 1)]) halves.feed(half);
      const completion = whole.finish();
      expect(halves.finish().text).toBe(completion.text);
      return [completion, completion.failure?.message];
    },
  },
  "a reply": {
    samples: samples.REPLIES,
    signs: [...JSON_SIGNS, "}", "\\", "LOOP_BLOCKED: "],
    read: (text) => [lastJsonObject(text), blockedQuestion(text)],
  },
  "a limit's notice": {
    samples: samples.NOTICES,
    signs: signs("resets ¦try again in ¦1h ¦1¦usage ¦limit ¦ · "),
    read: (text) => [isLimitMessage(text), resetIn(text, { startedAt: 1.8e12, now: 1.8e12, zone: "UTC" })],
  },
  "test runners' output": {
    samples: recordings("packages/core/src/test-results/recordings", /\.txt$/),
    signs: signs(
      "not ok § - a\n¦# Subtest: a\n¦    ¦FAIL ¦--- FAIL: a§ (0s)\n¦1 passed, ¦=¦! ¦✖ a§ (1ms)\n¦a§ test: ¦<testsuite>",
    ),
    read(text) {
      const reader = testResultsReader("/srv/shop");
      for (const line of text.split("\n")) reader.push(line);
      return testResultsSchema.nullable().parse(reader.finish());
    },
  },
  "a JUnit report": {
    samples: recordings("packages/core/src/test-results/recordings", /junit|xml/),
    signs: signs('<testsuite name="a">¦<testcase name="§"/>¦<failure/>¦<!--¦<![CDATA[¦<?¦ a="b"¦&#0;¦&#xd800;¦&amp;'),
    read: (text) => testResultsSchema.nullable().parse(readJUnit(text, "/srv/shop")),
  },
  "a failure's output": {
    samples: samples.FAILURES,
    signs: signs("/a¦/tmp/¦'/¦.¦1:¦error ¦read-only file system ¦ENOENT "),
    read(text) {
      const [digest, denials] = [failureDigest(), denialsUnder(confinement)];
      for (const line of text.split("\n")) digest.push(line);
      denials.push(text);
      return [digest.text(), denials.list(), withoutNoise(text)];
    },
  },
  "a diff": {
    samples: [samples.PATCH],
    signs: signs('\ndiff --git a/§ b/§¦\n@@ ¦-1¦\n+¦\\303¦"¦\nrename to '),
    read: (text) => changedFiles(text).map((file) => [changedFileSchema.parse(file), diffLines(file.hunks ?? "")]),
  },
  "secrets in a file": {
    samples: [samples.SECRETS],
    signs: signs('TOKEN=¦A§_KEY=aB3dE5gH7jK9mN1pQ§\n¦"a":"¦,"¦://¦a:b@¦ghp_¦sk-¦-----BEGIN PRIVATE KEY-----¦aB3'),
    read(text) {
      const found = [...secretsIn(".env", text, []), ...secretsInFile({ path: ".env", text })];
      expect(found.filter(({ value }) => value === "" || value.includes("\n"))).toEqual([]);
      return found;
    },
  },
  "tests in JavaScript": testSource(
    "a.test.ts",
    samples.JS_TESTS,
    'it("§", () => {¦it("§",()=>{expect(§).toBe(1)});¦it(¦expect(a)¦.not¦if (a) ¦describe.skip(¦return;¦/*¦(/¦=> {¦try {',
  ),
  "tests in Python": testSource(
    "test_a.py",
    samples.PYTHON_TESTS,
    'def test_§():\n¦@a\n¦@¦assert ¦    assert a == §\n¦ if a:\n¦"""¦\\\n¦def ',
  ),
  "tests in Go": testSource(
    "a_test.go",
    samples.GO_TESTS,
    'func Test§(t *testing.T) {¦func ¦if a { t.Fatal("b") }¦if ¦`',
  ),
  "tests in Rust": testSource("lib.rs", samples.RUST_TESTS, '#[test] fn a§() {¦#[a]¦#¦assert!(a);¦!¦r#"¦fn '),
  "manifests and scripts": {
    samples: samples.MANIFESTS,
    signs: [...JSON_SIGNS, ...signs("a§:\n¦test¦[project]\n¦@a\n¦npm run a§\n¦npm ¦sh a§.sh\n")],
    async read(text) {
      const paths = ["package.json", "Makefile", "pyproject.toml", "conftest.py", "vite.config.ts"];
      const revised = (path) => ({ path, before: text, after: `${text}\nmore:\n` });
      return [
        detectCommands(new Map(paths.map((path) => [path, text]))),
        paths.map((path) => configurationChange(revised(path), false)),
        await changedScripts([{ run: "npm test && make" }], new Set(paths), async (path) =>
          paths.includes(path) ? revised(path) : { path, before: null, after: null },
        ),
      ];
    },
  },
  "Jira's wiki text": { samples: [samples.WIKI], signs: WIKI, flood: 32_767, read: jiraText },
  "a Jira document": {
    samples: [samples.DOCUMENT],
    signs: [...JSON_SIGNS, '{"type":"rule"},'],
    read: (text) => jiraText(jsonIn(text)),
  },
  "Markdown for Jira": {
    samples: samples.SPECS,
    signs: [...MARKDOWN, ...WIKI],
    flood: 100_000,
    read: (text) =>
      [{ email: "a@example.com" }, {}].map((config) => {
        const stored = jiraText(writeText(config, text, { marker: "railyard_a1" }));
        expect(stored.marker).toBe("railyard_a1");
        return stored;
      }),
  },
  "Markdown for a forge": {
    samples: samples.SPECS,
    signs: [...MARKDOWN, "```a\n", "@a", "#1"],
    flood: 20_000,
    read(text) {
      expect(cell(text)).not.toMatch(/\n|(?<!\\)\|/);
      return quoted(text);
    },
  },
  "a forge's address": {
    samples: ["git@github.com:a/b.git", "https://me:pass@git.example:8443/a/b/", "gitea:work=https://git.example/tea"],
    signs: signs("/¦@¦a.¦/a¦.git¦://"),
    flood: 4096,
    read: (text) => [parseRemote(text), parseServer(text), parseForgeHost(text)],
  },
  "a message's mentions": {
    samples: ['See @spec:12, @run:run_a1 and @file:"docs/a b.md" (or @file:src/a.ts).'],
    signs: signs('@file:¦@file:"¦.¦"'),
    flood: 20_000,
    read: splitMentions,
  },
};

/** What JavaScript says when it meets a value that the code did not expect. */
const SLIP =
  /Maximum call stack|Cannot (?:read prop|convert)|circular structure|is not a function|Invalid \w+ length|\[object |\[native code\]/;

/** What holds for all: a result can be stored as JSON, no fault passes for a refusal or a text, and no prototype has changed. */
export function judge(result, text) {
  const slip = SLIP.exec(JSON.stringify(result) ?? "")?.[0];
  if (slip && !text.includes(slip.slice(0, 5))) throw new Error(`The result says "${slip}"`);
  expect(Object.keys(Object.prototype)).toEqual([]);
}
