import { readdirSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { sqliteStore } from "../packages/adapters-sqlite/src/index.ts";
import { refuse } from "../packages/core/src/errors.ts";
import { JIRA, LINEAR, sent, specrails } from "./support/backlogs.ts";
import { scratch } from "./support/scratch.ts";
import { openRailyard, yard } from "./support/yard.ts";

function backlogOf(railyard, projectId) {
  return {
    take: (files, more = {}) => railyard.importSpecs({ projectId, files: sent(files), ...more }),
    specs: async () => (await railyard.listSpecs({ projectId, limit: 500 })).specs,
    fields: async (specId) => (await railyard.getSpecOrigin({ projectId, specId })).origin.fields,
    async exported(format) {
      const { files } = await railyard.exportSpecs({ projectId, format });
      return Object.fromEntries(files.map(({ name, text }) => [files.length > 1 ? `out/${name}` : name, text]));
    },
  };
}

async function open(options) {
  const made = await yard(options);
  let others = 0;
  async function another() {
    const { path } = made.box.repository(undefined, { name: `other-${++others}` });
    return backlogOf(made.railyard, (await made.railyard.openProject({ path })).id);
  }
  return { ...made, ...backlogOf(made.railyard, made.projectId), another };
}

const said = ({ notes }) => notes.map(({ about, message }) => `${about.join()} ${message}`).join("\n");
const textsOf = ({ criteria }) => criteria.map(({ text }) => text);

it("imports specrails' store whole or not at all, around taken numbers, and once", async () => {
  let isFull = false;
  const box = scratch();
  const real = sqliteStore(box.file("own.db"));
  const failing = (change) => (tx) => {
    const value = change(tx);
    if (isFull) throw refuse("disk_full", "No room.");
    return value;
  };
  const railyard = await openRailyard(box, {
    adapters: { store: { ...real, write: (change) => real.write(failing(change)) } },
  });
  const { id: projectId } = await railyard.openProject({ path: box.repository().path });
  const { take, specs, fields } = backlogOf(railyard, projectId);
  await railyard.createSpec({ projectId, title: "Mine" });
  const files = { "local-tickets.json": `\uFEFF${specrails()}` };
  const attachments = sent({ "1/f1.txt": "a flow", "1/../../secret.txt": "no" });

  expect(await take(files, { dryRun: true })).toMatchObject({ imported: 5, missingFiles: ["1/f1.txt"] });
  const preview = await take(files, { attachments, dryRun: true });
  isFull = true;
  await expect(take(files, { attachments })).rejects.toMatchObject({ code: "disk_full" });
  isFull = false;
  expect([(await specs()).length, readdirSync(box.file("data/attachments"))]).toEqual([1, []]);

  const [report, racing] = await Promise.all([take(files, { attachments }), take(files, { attachments })]).then(
    (both) => both.toSorted((a, b) => b.imported - a.imported),
  );
  expect(report).toEqual({ ...preview, dryRun: false });
  expect([racing.imported, readdirSync(box.file("data/attachments")).length]).toEqual([0, 1]);
  expect(report.skipped).toEqual([{ where: "ticket 7", reason: "It is not an object." }]);
  for (const note of [
    /#7 Its number is taken/,
    /#3 .*circle: #3 needs #7 needs #3/,
    /#3 Its prerequisite "8" was not/,
    /#7 Addendum 2/,
    /keys.txt .* leads out/,
  ])
    expect(said(report)).toMatch(note);
  expect(await specs()).toMatchObject([
    { id: 1, title: "Mine" },
    { id: 3, status: "draft", priority: "medium", prerequisites: [] },
    { id: 4, status: "in_progress", childIds: [6, 5] },
    { id: 5, parentId: 4, prerequisites: [7] },
    { id: 6, parentId: 4, status: "done" },
    {
      id: 7,
      status: "todo",
      priority: "critical",
      labels: ["M1"],
      prerequisites: [3],
      criteria: [{ text: "It works" }, { text: "It ends" }],
      description: "Why.\n\n## Out of scope\n\n- Passkeys\n\n## Contract Layer\n\n### Names\n\n- `user`",
      attachmentIds: [expect.any(String)],
      createdAt: "2026-01-01T10:00:00.000Z",
    },
  ]);
  expect((await railyard.listAddenda({ projectId, specId: 7 })).addenda).toMatchObject([
    { title: "No cookies", status: "open" },
  ]);
  expect(await fields(7)).toMatchObject({ metadata: { area: "auth" }, later_field: 7, status: "on_review" });

  await railyard.updateSpec({ projectId, specId: 7, title: "Edited here" });
  const before = await specs();
  const again = await take({ "copy.json": specrails().replace("Sessions", "Edited there") });
  expect(again.specs.map(({ outcome }) => outcome)).toEqual(["known", "changed", "known", "known", "known"]);
  expect(await specs()).toEqual(before);

  const oldest = {
    schema_version: "1.0",
    tickets: { 1: { id: 1, title: "Another store", created_at: "2025-01-01T00:00:00Z" } },
  };
  expect((await take({ "local-tickets.json": specrails(oldest) })).specs).toMatchObject([{ id: 8, outcome: "new" }]);
  for (const [content, cause] of [
    [specrails().slice(0, 90), "not valid JSON"],
    [specrails({ revision: "9" }), "revision"],
    [specrails({ schema_version: "2.0" }), "version 2.0"],
    ["", "is empty"],
  ])
    await expect(take({ "local-tickets.json": content })).rejects.toThrow(cause);
});

it("reads Jira, Linear, Markdown and OpenSpec, and a plugin's format before its own", async () => {
  const lines = {
    id: "lines",
    name: "Lines",
    extensions: ["csv"],
    recognise: (files) => files.filter((file) => file.text().startsWith("!")),
    read: async ([file]) => ({ records: [{ where: "line 1", key: "a", title: file.text().slice(1) || 5 }] }),
  };
  const { take, specs, fields, another } = await open({
    plugins: [{ id: "lines", apiVersion: 1, setup: () => ({ importers: [lines] }) }],
  });
  const jira = await take({ "Jira.csv": JIRA });
  expect(jira.skipped).toEqual([{ where: "row 7", reason: "It has no title." }]);
  expect(jira.words.filter(({ isGuess }) => isGuess)).toMatchObject([{ word: "P2", meaning: "medium" }]);
  expect(await specs()).toMatchObject([
    { id: 1, childIds: [2, 3], createdAt: "2026-03-03T09:12:00.000Z", updatedAt: "2026-03-04T12:05:00.000Z" },
    {
      status: "todo",
      priority: "critical",
      labels: ["cards", "web"],
      createdAt: "2026-03-03T00:20:00.000Z",
      description:
        "## Why\nTyping a card is **slow**. See `pay(*a*)` and [the guide](https://example.test/a_b).\n\n```js\n# stays *so*\n```",
      criteria: [{ text: "The last four digits show" }, { text: 'An expired card is "greyed" out' }],
    },
    { status: "todo", prerequisites: [4, 2] },
    { title: "=SUM totals are wrong", status: "done" },
    { status: "cancelled", priority: "low" },
  ]);
  expect(await fields(2)).toMatchObject({ "Issue key": "PAY-2", Assignee: "Sam Lee", Comment: { length: 2 } });
  const later = await take({ "Jira (1).csv": `${JIRA.split("\r\n")[0]}\nLater,PAY-9,10009,Bug,Open,,,,,,,,,PAY-2` });
  expect(later.specs).toMatchObject([{ id: 9, prerequisites: [2] }]);

  await take({ "linear.csv": LINEAR });
  expect((await specs()).slice(-2)).toMatchObject([
    { id: 10, status: "done", priority: "critical", description: "- one\n- two", labels: ["Bug", "Needs design"] },
    { id: 11, status: "draft", prerequisites: [10], createdAt: "2026-03-04T09:00:00.000Z" },
  ]);

  const sheet = { "a.csv": "ID,Title,Status\n1,One,QA\n2,Two,Erledigt\n2,Three," };
  const mapped = await take(sheet, { meanings: { status: { qa: "done" } } });
  expect(mapped.specs.map(({ status }) => status)).toEqual(["done", "draft"]);
  expect(mapped.skipped).toEqual([{ where: "row 4", reason: "It has the same id as row 3." }]);
  expect((await take({ "a (1).csv": sheet["a.csv"] })).imported).toBe(0);
  const shifted = await take({ "a.csv": "ID,Title,Status\n1,Zero,\n2,One,QA\n3,Two,Erledigt" });
  expect(shifted.specs.map(({ outcome }) => outcome)).toEqual(["new", "known", "known"]);
  expect((await take({ "b.csv": "ID,Title\n1,Another sheet" })).imported).toBe(1);
  expect((await take({ "c.csv": "!Title" })).specs).toMatchObject([{ title: "Title" }]);
  await expect(take({ "c.csv": "!" })).rejects.toThrow('"lines" has a fault: records.0.title');
  await expect(take({ "c.xlsx": "PK" })).rejects.toThrow("is a workbook");

  const other = await another();
  const folder = await other.take({
    "specs/02-cart.md": "---\nPriority: Urgent\nowner: Ana\n---\n# Cart\n\n## Done when\n- It sums",
    "specs/pay/card.MD": "---\ndepends_on: [02-cart.md]\nstatus: Done\n---\n# Card",
    "specs/broken.md": "---\ntitle: [\n---\n",
    "specs/README.md": "# About",
  });
  expect(folder.skipped.map(({ where }) => where)).toEqual(["specs/broken.md", "specs/README.md"]);
  expect(await other.fields(2)).toEqual({ owner: "Ana", priority: "Urgent" });
  await other.take({
    "openspec/project.md": "# Project",
    "openspec/changes/add-tax/proposal.md": "## Why\nLaw.",
    "openspec/changes/add-tax/tasks.md": "## 1. Work\n- [x] 1.1 Rate\n- [ ] 1.2 Show",
    "openspec/changes/add-tax/specs/cart/spec.md":
      "## ADDED Requirements\n### Requirement: Tax\n#### Scenario: Gross\n- **WHEN** a cart is shown\n- **THEN** it has tax\n## REMOVED Requirements\n#### Scenario: Net\n- x",
    "openspec/changes/archive/2026-01-05-add-cart/proposal.md": "# Change: A cart\n\n## Why\nSales.",
  });
  const all = await other.specs();
  expect(all.map((spec) => [spec.id, spec.title, spec.status, spec.prerequisites, textsOf(spec)])).toEqual([
    [2, "Cart", "todo", [], ["It sums"]],
    [3, "Card", "done", [2], []],
    [4, "Add tax", "todo", [], ["Gross: WHEN a cart is shown THEN it has tax"]],
    [5, "A cart", "done", [], []],
  ]);
  expect(all[2].description).toMatch(
    /^## Why\nLaw\.\n\n## Requirements: cart\n\n### ADDED[^]*## Tasks\n\n### 1\. Work/,
  );

  const beside = await other.take({ "plan/README.md": "# About", "plan/a.csv": "Title\nA row" });
  expect(beside.specs).toMatchObject([{ id: 6, title: "A row" }]);
  const loose = await other.take({ "a.md": "---\nstatus:\n  - done\n---\n# A", "b.md": "---\nneeds: [[a]]\n---\n# B" });
  expect(loose.specs).toMatchObject([{ id: 7, status: "done" }, { prerequisites: [7] }]);
});

it("exports any backlog so that it is read back the same, here as nothing new", async () => {
  const { railyard, projectId, take, specs, exported, another } = await open();
  await take({ "local-tickets.json": specrails() }, { attachments: sent({ "1/f1.txt": "a flow" }) });
  const pieces = [
    "=1+1",
    "'=x",
    "'",
    '"',
    ",",
    ";",
    "\t",
    "\n",
    "\n\n",
    " ",
    "- ",
    "@a",
    "#1",
    "é😀",
    "```",
    "---",
    "a: b",
    "[",
    "\n## Acceptance criteria\n- x",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join(""));
  const line = text.map((one) => `${one}.`.replace(/\s+/g, " ").trim());
  const draft = fc.record({
    title: line,
    description: text,
    labels: fc
      .uniqueArray(line, { maxLength: 2 })
      .map((labels) => [...new Set(labels.map((label) => label.slice(-50).trim()))]),
    criteria: fc.array(fc.record({ text: text.map((one) => `${one}.`) }), { maxLength: 2 }),
  });
  for (const one of fc.sample(draft, { seed: 1, numRuns: 60 }))
    await railyard.createSpec({ projectId, ...one, prerequisites: [3, 5] });
  const portable = (all) => all.map((spec) => ({ ...spec, projectId: null, repositoryIds: null, attachmentIds: null }));
  const original = portable(await specs());

  const again = {};
  for (const format of ["json", "csv", "markdown"]) {
    const [files, other] = [await exported(format), await another()];
    expect(await other.take(files)).toMatchObject({ format: { id: format }, skipped: [] });
    expect({ [format]: portable(await other.specs()) }).toEqual({ [format]: original });
    expect((await take(files)).specs.filter(({ outcome }) => outcome !== "known")).toEqual([]);
    again[format] = await other.exported(format);
  }
  // These also show that addenda, attachments and kept fields have come along.
  expect([again.json, again.csv]).toEqual([await exported("json"), await exported("csv")]);
  expect(again.markdown["out/001-sign-in.md"]).toMatch(/No cookies[^]*"area":"auth"/);
});
