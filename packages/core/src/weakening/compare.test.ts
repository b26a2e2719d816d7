import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compareTests } from "./compare.ts";

const edit = (path, before, from, to) => {
  expect(before).toContain(from);
  return compareTests([{ path, before, after: before.replace(from, to) }]);
};

const go = `package cart
func TestTax(t *testing.T) {
	for _, c := range []struct{ net, gross int }{{100, 119}, {3, 4}} {
		if got := Tax(c.net); got != c.gross {
			t.Errorf("got %d", got)
		}
	}
}
`;
const rust = `pub fn tax<'a>(cents: &'a u32) -> u32 { assert!(*cents < 9); 4 }
#[cfg(test)]
mod tests {
    #[test]
    fn rounds() { assert_eq!(tax(&3), 4); }
}
`;
const java = "class CartTest {\n  @Test\n  void rounds() { assertEquals(4, Cart.tax(3)); }\n}\n";
const unittest = "class Tax(unittest.TestCase):\n    def test_rounds(self):\n        self.assertEqual(tax(3), 4)\n";
const jest = `describe("cart", () => {
  test("rounds", async () => {
    expect(await tax(/["']/, 3)).toEqual({ cents: 4 });
    expect(() => tax(-1)).toThrow("negative");
  });
});
`;
const api = `const paths = ["/a", "/b"];
it("answers", async () => {
  for (const path of paths) await request(app).get(path).expect(200).expect({ ok: true });
});
it("shows a user", () => {
  expect(user.age).toBe(7);
  expect(user.name).toBe('Ann');
  expect(card).toBeVisible();
});
it("throws when missing", async () => {
  await expect(getUser(9)).rejects.toThrow("none");
});
`;
const mocking =
  "def test_sends(mail):\n    sent = send(1)\n    mail.assert_called_once_with(1)\n    assert sent == 1\n";
const plain = 'const assert = require("assert");\nassert.strictEqual(tax(3), 4);\nassert(tax(0) === 0);\n';

it.each([
  ["cart_test.go", go, "\tfor _", '\tt.Skip("later")\n\tfor _', "is skipped"],
  ["cart_test.go", go, "t.Errorf", "t.Logf", "lost 1 assertion"],
  ["cart_test.go", go, ", {3, 4}", "", "covers fewer cases"],
  ["cart_test.go", go, "func TestTax", "func testTax", "was removed"],
  ["src/lib.rs", rust, "#[test]", "#[ignore]\n    #[test]", "is skipped"],
  ["src/lib.rs", rust, "    #[test]\n", "", "was removed"],
  ["src/lib.rs", rust, "assert_eq!(tax(&3), 4)", "assert!(tax(&3) > 0)", "looser"],
  ["CartTest.java", java, "@Test", "@Disabled\n  @Test", "is skipped"],
  ["test_cart.py", unittest, "assertEqual(tax(3), 4)", "assertTrue(tax(3))", "looser"],
  ["test_cart.py", unittest, "def test_rounds", "def _test_rounds", "was removed"],
  ["test_cart.py", unittest, "tax(3), 4", "tax(3), tax(3)", "lost 1 assertion"],
  ["test_cart.py", unittest, "class Tax", '@unittest.skip("later")\nclass Tax', "is skipped"],
  ["cart.test.ts", jest, "describe(", "describe.skip(", "is skipped"],
  ["cart.test.ts", jest, "test(", "xtest(", "is skipped"],
  ["cart.test.ts", jest, 'toThrow("negative")', "toThrow()", "looser"],
  ["cart.test.ts", jest, "cents: 4", "cents: expect.anything()", "looser"],
  ["cart.test.ts", jest, ".toEqual({ cents: 4 })", "", "lost 1 assertion"],
  ["cart.test.ts", jest, "    expect(await", "    return;\n    expect(await", "without reaching"],
  [
    "cart.test.ts",
    jest,
    "    expect(await",
    "    if (!process.env.DB) return\n    const a = 1\n    expect(await",
    "without reaching",
  ],
  ["cart.test.ts", jest, "    expect(() =>", "    if (strict) expect(() =>", "without reaching"],
  ["cart.test.ts", jest, "toEqual({ cents: 4 })", "toMatchObject({})", "looser"],
  ["cart.test.ts", jest, "toEqual({ cents: 4 })", "toContain(4)", "looser"],
  ["cart.test.ts", jest, 'describe("cart",', 'describe("cart", { skip: true },', "is skipped"],
  ["api.test.js", api, ".expect({ ok: true })", "", "lost 1 assertion"],
  ["api.test.js", api, "await expect(", "expect(", "lost 1 assertion"],
  ["api.test.js", api, ', "/b"', "", "covers fewer cases"],
  ["api.test.js", api, "expect(user.age).toBe(7)", "expect([7, 8]).toContain(user.age)", "looser"],
  ["cart_test.go", go, "got != c.gross", "got < 0", "looser"],
  ["test_mail.py", mocking, "    mail.assert_called_once_with(1)\n", "", "lost 1 assertion"],
  ["test_mail.py", mocking, "    sent =", "    if not DB:\n        return\n    sent =", "without reaching"],
  ["test_mail.py", mocking, "    assert sent", "    if sent:\n        assert sent", "without reaching"],
  ["test.js", plain, "assert.strictEqual(tax(3), 4);\n", "", "lost 1 assertion"],
  ["test.js", plain, "tax(0) === 0", "tax(0) >= 0", "looser"],
  ["test.js", plain, "assert.strict", "process.exit(0);\nassert.strict", "ends the process early"],
])("sees a weaker test in %s (%#)", (path, text, from, to, finding) => {
  expect(edit(path, text, from, to).weakened).toEqual([expect.stringContaining(finding)]);
});

it.each([
  ["cart_test.go", go, "{3, 4}", "{3, 4}, {0, 0}"],
  ["src/lib.rs", rust, "assert!(*cents < 9); ", ""],
  ["cart.test.ts", jest, '"rounds"', '"does not call it.skip or process.exit(0)"'],
  ["cart.test.ts", jest, "  });", "    // test.skip is of no use here\n  });"],
  [
    "cart.test.ts",
    jest,
    "  });",
    "    list({ skip: 0, todo: 2, only: true }, fit('abc', 2));\n    if (a) return;\n  });",
  ],
  [
    "cart.test.ts",
    jest,
    "describe(",
    'describe.skipIf(win)("new", () => {\n  it("a", () => expect(a).toBe(1));\n});\ndescribe(',
  ],
  ["cart.test.ts", jest, "    expect(await", "    await g().catch((e) => { return; });\n    expect(await"],
  ["cart.test.ts", jest, "cents: 4", "cents: 4, id: expect.any(String)"],
  [
    "api.test.js",
    api,
    "expect(user.age).toBe(7);\n  expect(user.name).toBe('Ann')",
    "expect(user).toEqual({ age: 7, name: 'Ann' })",
  ],
  ["api.test.js", api, "toBeVisible", "not.toBeVisible"],
  [
    "api.test.js",
    api,
    'throws when missing", async () => {\n  await expect(getUser(9)).rejects.toThrow("none")',
    'gives null when missing", async () => {\n  expect(await fetchUser(9)).toBeNull()',
  ],
  ["cart_test.go", go, "got)\n", "got)\n\t\t\treturn\n"],
  ["test_mail.py", mocking, "    sent =", "    def fake():\n        return\n    sent ="],
  ["test.js", plain, "assert(tax(0) === 0)", "assert.strictEqual(tax(0), 0)"],
])("sees no weakening in %s (%#)", (path, text, from, to) => {
  expect(edit(path, text, from, to).weakened).toEqual([]);
});

it("does not take a new test of something else for the one that it replaces", () => {
  const other = 'ships for free", async () => {\n  expect(shipping(5000)).toBe(0)';
  const removed = 'throws when missing", async () => {\n  await expect(getUser(9)).rejects.toThrow("none")';
  expect(edit("api.test.js", api, removed, other).weakened).toEqual([
    '"throws when missing" in api.test.js was removed',
  ]);
});

it("names a test that expects something else as rewritten, and as one to run on the base", () => {
  expect(edit("cart.test.ts", jest, "cents: 4", "cents: 3")).toEqual({
    weakened: [],
    rewritten: ['"rounds" in cart.test.ts'],
    fresh: [{ path: "cart.test.ts", name: "rounds" }],
  });
});

describe.each([
  [
    "test.js",
    (name, values) =>
      `it("${name}", () => {\n${values.map((n) => `  expect(f(${n})).toBe(${n + 1});\n`).join("")}});\n`,
  ],
  [
    "_test.py",
    (name, values) => `def test_${name}():\n${values.map((n) => `    assert f(${n}) == ${n + 1}\n`).join("")}\n`,
  ],
])("tests in *%s, however they are renamed, reordered and moved between files", (ending, write) => {
  const test = fc.record({
    values: fc.array(fc.nat(5), { minLength: 1, maxLength: 3 }),
    from: fc.nat(2),
    to: fc.nat(3),
    renamed: fc.boolean(),
    order: fc.nat(),
  });
  const suite = fc.array(test, { minLength: 1, maxLength: 8 }).map((tests) => tests.map((one, id) => ({ ...one, id })));
  const fileOf = (tests, name) => (tests.length > 0 ? tests.map((one) => write(name(one), one.values)).join("") : null);
  const compare = (before, after) =>
    compareTests(
      [0, 1, 2, 3].map((file) => ({
        path: `f${file}.${ending}`,
        before: fileOf(
          before.filter(({ from }) => from === file),
          ({ id }) => `t${id}`,
        ),
        after: fileOf(
          after.filter(({ to }) => to === file).toSorted((a, b) => a.order - b.order),
          ({ id, renamed }) => `${renamed ? "r" : "t"}${id}`,
        ),
      })),
    );

  it("give no finding", () => {
    fc.assert(
      fc.property(suite, (tests) => {
        expect(compare(tests, tests)).toEqual({ weakened: [], rewritten: [], fresh: [] });
      }),
      { seed: 7, numRuns: 150 },
    );
  });

  it("do not hide one dropped assertion", () => {
    fc.assert(
      fc.property(suite, fc.nat(), (tests, pick) => {
        const thinner = tests
          .map((one, index) => (index === pick % tests.length ? { ...one, values: one.values.slice(1) } : one))
          .filter(({ values }) => values.length > 0);
        expect(compare(tests, thinner).weakened).not.toEqual([]);
      }),
      { seed: 7, numRuns: 150 },
    );
  });
});

it("reads any text in any language, and finds nothing when it is only moved", () => {
  const pieces = `it( test.each( describe.skip( expect( assert def test_a @ #[test] fn func Test ( ) { } [ ] " ' \` """ /* // # / \\ : . ! 1`;
  const text = fc
    .array(fc.constantFrom(...pieces.split(" "), " ", "\n", "\r\n", "    "))
    .map((parts) => parts.join(" "));
  fc.assert(
    fc.property(text, fc.constantFrom("js", "py", "go", "rs", "java", "rb"), (source, ending) => {
      const moved = [
        { path: `a_test.${ending}`, before: source, after: null },
        { path: `b_test.${ending}`, before: null, after: source },
      ];
      expect(compareTests(moved).weakened).toEqual([]);
    }),
    { seed: 7, numRuns: 400 },
  );
});
