import { createContext, Script } from "node:vm";
import fc from "fast-check";
import { decodeText } from "../../packages/core/src/text/decode.ts";

const [call, context] = [new Script("work()"), createContext({})];

/** Vitest's own time limit cannot interrupt code that never yields, such as a regular expression that backtracks. */
export const unlessItHangs = (work, timeout = 20_000) =>
  call.runInContext(Object.assign(context, { work }), { timeout });

const SIGNS = [
  ..." \t\n\r\"'`\\/{}[]()<>*_-#|:;,.=&!@$~+0a".split(""),
  ..."\0\u001b\u0085\u00a0\u2028\u202e\ufeff\u0301İß語".split(""),
  ..."\n\n \r\n 🚂 \ud800 \u001b[31m __proto__ constructor toString 99999999999999999999 needle".split(" "),
];

/** Each is JSON, and so also YAML. The last few are only YAML. */
const VALUES = [
  ...'null true 0 -1 1.5 1e999 99999999999999999999 "" [] {} [null] [[]] [{}] "__proto__" "constructor"'.split(" "),
  '{"toString":1,"valueOf":1}',
  '[{"toString":1}]',
  '{"__proto__":{"polluted":1}}',
  '{"constructor":{"prototype":{"polluted":1}}}',
  `${"[".repeat(8000)}${"]".repeat(8000)}`,
  `${'{"a":'.repeat(8000)}1${"}".repeat(8000)}`,
  ..."|~|&a [*a]|&a {a: *a}|!!binary aGk=|!!set {a}|!!null|!!timestamp 2026-01-01|{[a]: b}|\n- \n- a".split("|"),
];
const VALUE = /(?<=": ?)(?:"(?:[^"\\\n]|\\.)*"|[\w.-]+|\[[^[\]]*\]|\{[^{}]*\})|(?<=^[ -]*\w+: ).*/gm;

const ENCODINGS = [
  (text) => Buffer.from(text, "latin1"),
  (text) => Buffer.from(text, "utf16le"),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  (text) => Buffer.from(Buffer.from(`\ufeff${text}`).toString("latin1")),
];

const number = fc.noBias(fc.nat(1e6));
const placeIn = (text, at) => at % (text.length + 1);
const pieceOf = (text, at, length) => text.slice(placeIn(text, at), placeIn(text, at) + length);
const spliced = (text, at, length, added) => text.slice(0, at) + added + text.slice(at + length);

function withValue(text, which, value) {
  const found = [...text.matchAll(VALUE)];
  const chosen = found[which % found.length];
  return chosen ? spliced(text, chosen.index, chosen[0].length, value) : text;
}

const EDITS = {
  insert: (text, { at, sign }) => spliced(text, placeIn(text, at), 0, sign),
  remove: (text, { at, other }) => spliced(text, placeIn(text, at), 1 + (other % 20), ""),
  graft: (text, { at, other, sample }) => spliced(text, placeIn(text, at), 0, pieceOf(sample, other, at % 200)),
  line: (text, { at, sign }) => spliced(text, text.indexOf("\n", placeIn(text, at)) + 1, 0, `${sign}\n`),
  cut: (text, { at }) => text.slice(0, placeIn(text, at)),
  value: (text, { at, other }) => withValue(text, at, VALUES[other % VALUES.length]),
  encode: (text, { other }) => decodeText(ENCODINGS[other % ENCODINGS.length](text)).text,
};

/** Random text, the format's signs in any order, and its samples with a few edits. */
export function texts({ samples, signs = [] }) {
  const [sample, sign] = [fc.constantFrom(...samples), fc.constantFrom(...signs, ...SIGNS)];
  const kind = fc.constantFrom(...Object.keys(EDITS), "insert", "insert", "value", "value", "value");
  const edits = fc.array(fc.record({ kind, at: number, other: number, sign, sample }), { minLength: 1, maxLength: 4 });
  const edited = fc.tuple(sample, edits).map(([text, all]) => all.reduce((so, one) => EDITS[one.kind](so, one), text));
  return fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: sign, maxLength: 40, size: "max" }), {
    arbitrary: edited,
    weight: 8,
  });
}

/** A place in a sample, and a few characters to repeat there. `flooded` makes the text, which is too long to report. */
export function floods({ samples, signs = [] }) {
  const own = fc.constantFrom(...signs, ...SIGNS.slice(0, 3));
  const sign = fc.oneof(own, fc.constantFrom(...SIGNS));
  const sample = fc.constantFrom(...samples);
  const unit = fc.oneof(
    sign,
    fc.string({ unit: sign, minLength: 2, maxLength: 3 }),
    fc.tuple(sample, number, fc.integer({ min: 1, max: 30 })).map((piece) => pieceOf(...piece) || "a"),
  );
  const opening = fc.oneof(fc.constant(""), own);
  return fc
    .record({ sample, at: number, startsLine: fc.boolean(), ends: fc.boolean(), opening, unit, closing: sign })
    .map(({ sample: text, at, startsLine, ends, opening: start, unit: repeated, closing }) => {
      const place = startsLine ? text.lastIndexOf("\n", placeIn(text, at)) + 1 : placeIn(text, at);
      return { before: text.slice(0, place) + start, unit: repeated, after: closing + (ends ? "" : text.slice(place)) };
    });
}

/** Each `§` in the unit becomes the number of its repetition, so that keys and names differ. */
export function flooded({ before = "", unit, after = "" }, length) {
  const width = unit.replaceAll("§", "00000").length;
  const times = Math.max(0, Math.floor((length - before.length - after.length) / width));
  const middle = unit.includes("§")
    ? Array.from({ length: times }, (_, index) => unit.replaceAll("§", index)).join("")
    : unit.repeat(times);
  return before + middle + after;
}
