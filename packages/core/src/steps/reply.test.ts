import fc from "fast-check";
import { expect, it } from "vitest";
import { blockedQuestion, lastJsonObject } from "./reply.ts";

it("finds the object that a reply ends with, however it is laid out", () => {
  const prose = fc.constantFrom(
    "",
    "Done.\n",
    "I used {braces} and a } too.\n",
    'First try:\n{"old": true}\n',
    "function f() {\n  return 1;\n}\n",
  );
  const wrap = fc.constantFrom(
    ["", ""],
    ["", "\n"],
    ["```json\n", "\n```\n"],
    ["```\n", "\n```\nHope that helps!"],
    ["My reply: ", ""],
    ["  ", "\r\n"],
    ["here it is ", "."],
  );
  fc.assert(
    fc.property(
      prose,
      wrap,
      fc.dictionary(fc.string(), fc.jsonValue()),
      fc.constantFrom(0, 2),
      (before, [open, close], value, spaces) => {
        const json = JSON.stringify(value, null, spaces);
        expect(lastJsonObject(before + open + json + close)).toEqual(JSON.parse(json));
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

it.each(["", "No JSON here.", '{"cut": "off', "{".repeat(100_000), "}".repeat(100_000)])(
  "finds none in text %#",
  (text) => {
    expect(lastJsonObject(text)).toBeUndefined();
  },
);

it("takes only a last line for a question", () => {
  expect(blockedQuestion("I looked.\nLOOP_BLOCKED: Which port?\n")).toBe("Which port?");
  expect(blockedQuestion("LOOP_BLOCKED: is what I would say\nBut I am done.")).toBeUndefined();
});
