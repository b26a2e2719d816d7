import fc from "fast-check";
import { expect, it } from "vitest";
import { readSheets } from "./read.ts";

const read = (text) => readSheets([{ path: "a.csv", text: () => text }]);
const meaning = (text) => read(text).records.map((record) => ({ ...record, where: null, fields: null }));

const HEADER = ["ID", "Title", "Description", "Labels", "Depends on"];
const ROWS = [
  ["1", 'A 5" screen', "One, two;\nthree", "ui, web", ""],
  ["2", "Name", "", "", "1"],
];
const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;

it("reads the same whatever the separator, quoting, case, order and surroundings", () => {
  const plain = meaning([HEADER, ...ROWS].map((row) => row.map(quoted).join()).join("\n"));
  expect(plain).toMatchObject([
    { id: 1, title: 'A 5" screen', description: "One, two;\nthree", labels: ["ui", "web"] },
    { id: 2, title: "Name", needs: ["1"] },
  ]);
  const form = fc.record({
    separator: fc.constantFrom(",", ";", "\t", "|", ", ", "; "),
    quotesAll: fc.boolean(),
    order: fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 }),
    name: fc.constantFrom(
      (one) => one,
      (one) => `${one.toUpperCase()} `,
      (one) => one.toLowerCase().replace(" ", "_"),
    ),
    above: fc.constantFrom("", "\n\n", "Summary\n\n", "Name,Ana\nDate;today\n", 'The "big" plan, 2026\n'),
    empty: fc.constantFrom(0, 1, 5),
    trailing: fc.boolean(),
  });
  fc.assert(
    fc.property(form, ({ separator, quotesAll, order, name, above, empty, trailing }) => {
      const cell = (one) => (quotesAll || one.includes(separator[0]) || /["\n]/.test(one) ? quoted(one) : one);
      const rows = [HEADER.map(name), ...ROWS].map((row) => order.map((place) => cell(row[place])).join(separator));
      const between = `${trailing ? separator : ""}\n${empty ? `${separator.repeat(empty - 1)}\n` : ""}`;
      expect(meaning(above + rows.join(between) + between)).toEqual(plain);
    }),
    { seed: 1, numRuns: 80 },
  );
});

it.each([
  ["Title,Status\nA, b,done", "Row 2 of a.csv has 3 cells"],
  ['Title,Status\nA,done\n"B,done\nC,done', "Row 3 of a.csv has a quote that is never closed"],
  ["Was;Wie\nA;B", "no header with a column for the title"],
  ["Was;Typ\nA;Task\nB;Bug", "no header"],
  ["Key,Type,Status\nA-1,Story,Open\nA-2,Bug,Open", "no header"],
  ["Tasks\nName\nWas;Wie\nA;B", "Row 3 of a.csv has 2 cells"],
  ["Title,Status,status\nA,done,open", 'two columns called "Status"'],
])("refuses %j, naming the cause", (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});

it("guesses no date, and says so", () => {
  const { records, notes } = read("sep=;\nTitle;Created\nA;03/04/2026\nB;2026-02-30\nC;31 Jan 2026");
  expect(records.map(({ createdAt }) => createdAt)).toEqual([undefined, undefined, "2026-01-31T00:00:00.000Z"]);
  expect([records[0].fields, notes.join()]).toEqual([
    { Created: "03/04/2026" },
    expect.stringContaining("several ways"),
  ]);
});

it("finds prerequisites by number or title, and criteria with or without bullets", () => {
  const { records } = read(
    '#,Task,Needs,Criteria\n1.0,"Cart, small",-,"a\nb"\n2,Pay,"cart, small","- a\nmore\n- [ ] b"\n3,Ship,#1 #2,\n4,Bill,," - a\n - b\n   - c"',
  );
  expect(records.map(({ needs, criteria }) => [needs, criteria?.map(({ text }) => text)])).toEqual([
    [[], ["a", "b"]],
    [["1"], ["a\nmore", "b"]],
    [["1", "2"], undefined],
    [[], ["a", "b\n - c"]],
  ]);
});

it("knows ids that a spreadsheet has grouped, and a row of totals", () => {
  const { records, skipped } = read('Title,ID,Needs,Points\nA,"10,001",,3\nB,"10,002","10,001",2\nTotal,,,5');
  expect(records).toMatchObject([{ id: 10_001 }, { id: 10_002, needs: ["10001"] }]);
  expect(skipped).toEqual([{ where: "row 4", reason: "It is a total." }]);
});

it("counts blank lines in a row's number and towards the limit", () => {
  const withBlanks = (rows, rest) => read(`\nTitle,ID\n\nA,1\n${"\n".repeat(rows - 4)}${rest}`);
  expect(withBlanks(200_000, "").records).toMatchObject([{ title: "A", where: "row 4" }]);
  expect(() => withBlanks(200_001, "")).toThrow("200,000 rows");
  expect(() => withBlanks(9, '"B')).toThrow("Row 10 of a.csv has a quote that is never closed");
});
