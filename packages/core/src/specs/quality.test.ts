import { expect, it } from "vitest";
import { adviseOn } from "./quality.ts";

const codes = (title, description = "", criteria = []) =>
  adviseOn({ title, description, criteria: criteria.map((text) => ({ text })) }).map(({ code }) => code);
const numbered = (length) => Array.from({ length }, (_, index) => `The page lists ${index} orders`);
const prose = (words) => "the cart keeps items ".repeat(words / 4);

it.each([
  ["Fix the total of an empty cart", "`total([])` throws a TypeError. It should return 0."],
  ["Export crashes", "Steps: open an empty report and press Export.\nExpected: an empty file.\nActual: a blank page."],
  ['Fix the typo "recieve" in the README', ""],
  ["Login link goes nowhere", "On a phone the link opens the start page instead of the form."],
  ["Crash on start", `It crashes since the upgrade:\n\n\`\`\`\n${"at frame (file.js)\n".repeat(2000)}\`\`\``],
])("leaves a good short report alone: %s", (title, description) => expect(codes(title, description)).toEqual([]));

it("says what a thin, a vague, a boundless and a huge spec lack", () => {
  expect(codes("Improve the dashboard")).toEqual(["no_criteria", "no_scope"]);
  expect(codes("Dashboard", "We have heard from many customers that the whole dashboard should be better.")).toEqual([
    "no_criteria",
  ]);
  expect(codes("Orders", prose(200), numbered(3))).toEqual(["no_scope"]);
  expect(codes("Orders", `${prose(200)}\n## Out of scope\n- Refunds`, numbered(3))).toEqual([]);
  expect(codes("Orders", "Do not change the API.", numbered(13))).toEqual(["too_large"]);
  expect(codes("Orders", `Non-goals: none. ${prose(1600)}`, numbered(1))).toEqual(["too_large"]);
  expect(codes("Orders", `List them.\n\n## Contract layer\n\n${prose(1600)}`, numbered(1))).toEqual([]);
  expect(codes("Bestellungen", "Jede Bestellung steht in einer Zeile. ".repeat(40), ["Zeigt 20 Zeilen"])).toEqual([]);
});

it("points at the criteria that no test can decide", () => {
  const vague = [
    "The page is fast.",
    "Search works well",
    "The form is user-friendly",
    "Errors are handled gracefully",
  ];
  const sound = [
    "The page is fast: under 200 ms",
    "A clean checkout builds",
    "The cookie is Secure-only",
    "It works offline",
  ];
  const advice = adviseOn({
    title: "Out of scope: all else",
    criteria: [...vague, ...sound].map((text) => ({ text })),
  });
  expect(advice.map(({ criterion }) => criterion)).toEqual([0, 1, 2, 3]);
  expect(advice[0].message).toContain('Replace "is fast"');
});
