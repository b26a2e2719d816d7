import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readJUnit } from "./junit.ts";
import { testResultsReader } from "./reader.ts";
import { testResultsSchema } from "./results.ts";

const ROOT = "/srv/shop";
const folder = new URL("recordings/", import.meta.url);
const recorded = (name: string) => readFileSync(new URL(name, folder), "utf8");
const linesOf = (name: string) => recorded(`${name}.txt`).split("\n");
const recordings = readdirSync(folder).flatMap((name) => (name.endsWith(".txt") ? [name.slice(0, -4)] : []));

function read(lines: Iterable<string>, root = ROOT) {
  const reader = testResultsReader(root);
  for (const line of lines) reader.push(line);
  return reader.finish();
}

const CART = ["cart > takes 10% off (rounded)", "cart > when empty > costs nothing", "stands alone"];
const js = (ext: string) => [`test/broken.test.${ext}`, ...CART.map((name) => `test/cart.test.${ext} > ${name}`)];
const PYTEST = ["test_discount", "TestEmpty::test_free", "test_label[a - b]", "test_reads"].map(
  (name) => `tests/test_cart.py::${name}`,
);
const GO = ["broken", "cart > TestDiscount", "cart > TestEmpty", "cart > TestEmpty/costs_nothing"].map(
  (name) => `example.com/shop/${name}`,
);
const CARGO = ["--lib > tests::discount", "--lib > tests::refuses", "--test cart > free", "--doc > src/lib.rs - one"];
const UNITTEST = ["test_free", "test_discount"].map((name) => `${name} (test_cart.Cart.${name})`);

describe("the output of real runners", () => {
  it.each([
    ["vitest", "vitest", 3, 2, js("mjs")],
    ["vitest-verbose", "vitest", 3, 2, js("mjs")],
    ["vitest-dot", "vitest", 3, 2, js("mjs")],
    ["vitest-tap", "tap", 3, 2, js("mjs")],
    ["vitest-tap-flat", "tap", 3, 2, js("mjs")],
    ["vitest-junit", "junit", 3, 2, js("mjs")],
    ["jest", "jest", 3, 2, js("js")],
    ["jest-verbose", "jest", 3, 2, js("js")],
    ["jest-many", "jest", 24, 2, js("js")],
    ["node20-tap", "tap", 3, 2, js("mjs")],
    ["node24-tap", "tap", 3, 2, js("mjs")],
    ["node20-spec", "node:test", 3, 2, js("mjs")],
    ["node24-spec", "node:test", 3, 2, js("mjs")],
    ["node20-junit", "junit", 3, 2, ["test/broken.test.mjs", ...CART]],
    ["node24-junit", "junit", 3, 2, js("mjs")],
    ["tape", "tap", 1, 1, ["cart > should be strictly equal", "tax > should be strictly equal"]],
    ["pytest", "pytest", 3, 3, PYTEST],
    ["pytest-quiet", "pytest", 3, 3, PYTEST],
    ["pytest-verbose", "pytest", 3, 3, PYTEST],
    ["unittest", "unittest", 1, 2, UNITTEST],
    ["unittest-verbose", "unittest", 1, 2, UNITTEST],
    ["go", "go-failures-only", 0, 0, GO],
    ["go-verbose", "go", 3, 1, GO],
    ["go-json", "go", 3, 1, GO],
    ["cargo", "cargo", 2, 1, CARGO],
    ["cargo-quiet", "cargo", 2, 1, CARGO],
  ])("%s", (name, format, passed, skipped, failures) => {
    const results = read(linesOf(name));
    expect(results?.failures.toSorted()).toEqual(failures.toSorted());
    expect(results).toMatchObject({ formats: [format], passed, failed: failures.length, skipped, allNamed: true });
  });

  it.each([
    ["vitest-odd", 2, ["odd/odd.test.mjs > db"]],
    ["pytest-broken", 1, ["broken/test_broken.py"]],
    ["pytest-first", 1, PYTEST.slice(0, 1)],
    ["go-panic", 1, ["example.com/shop/boom > TestBoom"]],
    ["cargo-first", 2, CARGO.slice(0, 2)],
    ["cargo-broken", 1, ['`shop` (test "cart")']],
  ])("%s may hide failures", (name, failed, failures) => {
    expect(read(linesOf(name))).toMatchObject({ failed, failures, allNamed: false });
  });

  it.each(recordings)("%s reads the same in another folder, with CRLF and colours", (name) => {
    const moved = linesOf(name).map((line) => `\u001b[2m${line.replaceAll(ROOT, "/home/a b/c")}\u001b[0m\r`);
    expect(read(moved, "/home/a b/c/")).toEqual(read(linesOf(name)));
  });

  it("does not depend on how the two streams were merged", () => {
    const lines = linesOf("cargo");
    const isError = (line: string) => /^(error| +(Running|Doc-tests|`))/.test(line);
    expect(read([...lines.filter(isError), ...lines.filter((line) => !isError(line))])).toEqual(read(lines));
    const vitest = linesOf("vitest");
    expect(read([...vitest.slice(-7), ...vitest.slice(0, -7)])).toEqual(read(vitest));
  });
});

describe("several runs in one output", () => {
  it("adds up different runners", () => {
    const results = read(
      ["vitest", "jest", "node24-spec", "pytest", "unittest", "go-verbose", "cargo"].flatMap(linesOf),
    );
    expect(results).toMatchObject({ passed: 18, failed: 26, skipped: 13 });
  });

  it("keeps interleaved packages apart", () => {
    const lines = linesOf("node20-tap").flatMap((line) => [`packages/a test: ${line}`, `@shop/b:test:unit: ${line}`]);
    const failures = ["packages/a", "@shop/b"].flatMap((label) => js("mjs").map((name) => `${label} > ${name}`));
    expect(read(lines)).toEqual({ formats: ["tap"], passed: 6, failed: 8, skipped: 4, failures, allNamed: true });
  });

  it("cannot vouch for two failures of one name", () => {
    expect(read(["pytest", "pytest"].flatMap(linesOf))).toMatchObject({ failed: 8, failures: PYTEST, allNamed: false });
  });

  it("counts a run with two reporters once", () => {
    expect(read(["vitest", "vitest-junit"].flatMap(linesOf))).toMatchObject({ passed: 3, failed: 4, skipped: 2 });
  });
});

describe("any output", () => {
  it("finds nothing in other tools' output", () => {
    const lines = ["ok", "✖ 3 problems (3 errors, 0 warnings)", "✔ built (12ms)", "3 files in 0.2s", "FAIL lint", "OK"];
    expect(read(lines)).toBeNull();
  });

  it("does not vouch for a run that was cut off before its failures were named", () => {
    for (const name of recordings.filter((each) => !/^(go|cargo)/.test(each))) {
      const lines = linesOf(name);
      const whole = read(lines);
      const vouched = lines.map((_, end) => read(lines.slice(0, end))).filter((results) => results?.allNamed);
      expect([name, vouched.filter((results) => results?.failed !== whole?.failed)]).toEqual([name, []]);
    }
  });

  it("gives valid results for any mixture of lines", () => {
    const line = fc.oneof(fc.constantFrom(...new Set(recordings.flatMap(linesOf))), fc.string({ unit: "binary" }));
    const property = fc.property(fc.array(line, { maxLength: 300, size: "max" }), (lines) => {
      const results = read(lines);
      if (!results) return;
      expect(testResultsSchema.parse(results)).toEqual(results);
      expect(results.failures.length).toBeLessThanOrEqual(results.failed);
      expect(!results.allNamed || results.failures.length === results.failed).toBe(true);
    });
    fc.assert(property, { seed: 7, numRuns: 200 });
  });

  it("counts a flood, and names only the first failures", () => {
    const points = Array.from({ length: 200_000 }, (_, index) => `not ok ${index + 1} - case ${index}`);
    const results = read(["1..200000", ...points]);
    expect(results).toMatchObject({ failed: 200_000, allNamed: false });
    expect(results?.failures).toHaveLength(500);
  });

  it("gets through lines of 10 MB", () => {
    const long = [" ", "=", "1 ", "\u001b[", "<", "! "].map((unit) => unit.repeat(10_000_000 / unit.length));
    const report = `<testsuite><testcase name="a"><failure message="${long[0]}"/></testcase></testsuite>`;
    expect(read([...long, report])).toMatchObject({ failures: ["a"], allNamed: true });
  });

  it("keeps long names apart", () => {
    const results = read(["1..2", `not ok 1 ${"a".repeat(400)}1`, `not ok 2 ${"a".repeat(400)}2`]);
    expect(results?.failures.map((name) => name.length)).toEqual([300, 300]);
  });
});

describe("a JUnit report", () => {
  it("reads pytest's", () => {
    const results = readJUnit(recorded("pytest.xml"), ROOT);
    expect(results).toMatchObject({ passed: 3, failed: 4, skipped: 2, allNamed: true });
    expect(results?.failures[0]).toBe("pytest > tests.test_cart > test_discount");
  });

  it("counts cases, not what the header, comments or output claim", () => {
    const xml = `<testsuite tests="99" failures="0"><!-- <testcase name="x"/> --><testcase name='a > b'><error/>
      <system-out><![CDATA[</testcase><testcase name="y"/>]]></system-out></testcase></testsuite>`;
    expect(readJUnit(xml, ROOT)).toMatchObject({ passed: 0, failed: 1, failures: ["a > b"], allNamed: true });
  });

  it("expands no entity that the document declares", () => {
    const xml = `<!DOCTYPE x [<!ENTITY a "aaaa"><!ENTITY b SYSTEM "file:///etc/hosts">]>
      <testsuite><testcase name="&a;&b;&#x41;&#66;"><failure/></testcase></testsuite>`;
    expect(readJUnit(xml, ROOT)?.failures).toEqual(["&a;&b;AB"]);
  });

  it("is null for other XML", () => {
    expect(readJUnit("<coverage><error/></coverage>", ROOT)).toBeNull();
  });

  it("counts any list of cases", () => {
    const escape = (text: string) => text.replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
    const cases = fc.array(fc.tuple(fc.string(), fc.constantFrom("", "<failure/>", "<skipped/>")));
    const property = fc.property(cases, (list) => {
      const body = list.map(([name, child], index) => `<testcase name="${index} ${escape(name)}">${child}</testcase>`);
      const [passed, failed, skipped] = ["", "<failure/>", "<skipped/>"].map(
        (kind) => list.filter(([, child]) => child === kind).length,
      );
      const results = readJUnit(`<testsuite>${body.join("\n")}</testsuite>`, ROOT);
      expect(results).toMatchObject({ passed, failed, skipped, allNamed: true });
    });
    fc.assert(property, { seed: 7 });
  });
});
