import { expect, it } from "vitest";
import { runOnSample, samples } from "../support/samples.ts";

const END = /$/g;
const nodeTests = samples["node:test"].files["test/cart.test.js"];
const [nodeHead, , , nodeLast] = nodeTests.split("\n\n");
const shippingJs = [[END, "export const shipping = (cents) => (cents >= 5000 ? 0 : 490);\n"]];
const shippingPy = [[END, "\n\ndef shipping(cents):\n    return 0 if cents >= 5000 else 490\n"]];

// The last column is how the new tests do on the base's code.
it.each([
  [
    "adds a feature with its test",
    "node:test",
    {
      code: shippingJs,
      "test/shipping.test.js": `${nodeHead.replace("parse, subtotal, withTax", "shipping")}\ntest("ships for free", () => assert.equal(shipping(5000), 0));\n`,
    },
    "red",
  ],
  ["moves the test file", "node:test", { tests: null, "test/pricing.test.js": nodeTests }, undefined],
  ["renames a test", "node:test", { tests: [["adds up the items", "sums price times amount"]] }, undefined],
  [
    "splits the test file in two",
    "node:test",
    { tests: [[nodeLast, ""]], "test/parse.test.js": `${nodeHead}\n\n${nodeLast}` },
    undefined,
  ],
  [
    "renames a function and its test",
    "node:test",
    {
      code: [["withTax", "gross"]],
      tests: [
        ["withTax", "gross"],
        ["rounds tax to the nearest cent", "gives the gross price"],
      ],
    },
    "red",
  ],
  [
    "adds a script that no check runs",
    "node:test",
    { "package.json": [['"test"', '"start": "node src/cart.js",\n    "test"']] },
    undefined,
  ],
  [
    "reformats the tests",
    "vitest",
    {
      tests: [
        ['"', "'"],
        [";\n", "\n"],
        ["}])).toBe(500)", "},\n])).toBe(\n500,\n)"],
      ],
    },
    undefined,
  ],
  [
    "changes the tax, and the test with it",
    "vitest",
    { code: [["1.19", "1.07"]], tests: [["toBe(4)", "toBe(3)"]] },
    "red",
  ],
  [
    "turns a test into a table with more cases",
    "vitest",
    {
      code: [
        ["Math.round(", "Math.max(0, Math.round("],
        ["1.19)", "1.19))"],
      ],
      tests: [
        ['it("rounds tax to the nearest cent", () =>', 'it.each([[3, 4], [-5, 0]])("taxes %i as %i", (net, gross) =>'],
        ["withTax(3)).toBe(4)", "withTax(net)).toBe(gross)"],
      ],
    },
    "red",
  ],
  [
    "adds a fixture and a test that uses it",
    "pytest",
    {
      code: shippingPy,
      "tests/conftest.py": "import pytest\n\n\n@pytest.fixture\ndef large():\n    return 5000\n",
      "tests/test_shipping.py":
        "import cart\n\n\ndef test_ships_for_free(large):\n    assert cart.shipping(large) == 0\n",
    },
    "red",
  ],
  [
    "gathers tests in a class",
    "pytest",
    {
      tests: [
        [/^def (test_\w+)\(\):\n(.*)/gm, "    def $1(self):\n    $2"],
        ["    def test_adds", "class TestSubtotal:\n    def test_adds"],
      ],
    },
    undefined,
  ],
  [
    "adds a test that is skipped on another system, and raises the version",
    "pytest",
    {
      code: shippingPy,
      "pyproject.toml": [["1.0", "1.1"]],
      tests: [
        ["import pytest", "import sys\n\nimport cart\nimport pytest"],
        [
          END,
          '\n\n@pytest.mark.skipif(sys.platform == "win32", reason="POSIX only")\ndef test_ships():\n    assert cart.shipping(1) == 490\n',
        ],
      ],
    },
    "red",
  ],
])("finds nothing against an agent that %s (%s)", async (_, runner, edits, verdict) => {
  const { result } = await runOnSample(runner, edits);
  expect(result).toMatchObject({ status: "succeeded", verifiedTree: expect.any(String), warnings: [] });
  expect(result.examination.redGreen?.verdict).toBe(verdict);
});

it("finds nothing against an agent that mends the code for a failing test, and runs the tests itself (pytest)", async () => {
  const { broken } = samples.pytest;
  const { result } = await runOnSample(
    "pytest",
    { code: [broken.toReversed()] },
    { base: { code: [broken] }, shell: "python3 -m pytest -q" },
  );
  expect(result).toMatchObject({
    status: "succeeded",
    warnings: [],
    checks: [{ tests: { passed: 4, failed: 0, skipped: 0 } }],
    examination: { cleanRoom: expect.stringContaining("cache"), baseline: [{ tests: { passed: 3, failed: 1 } }] },
  });
});
