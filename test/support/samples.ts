import { fileURLToPath } from "node:url";
import { writeFiles } from "./scratch.ts";
import { yard } from "./yard.ts";

const VITEST = fileURLToPath(new URL("../../node_modules/vitest/vitest.mjs", import.meta.url));

const cartJs = `export const subtotal = (items) => items.reduce((sum, { cents, amount }) => sum + cents * amount, 0);

export const withTax = (cents) => Math.round(cents * 1.19);

export function parse(text) {
  if (!/^\\d+$/.test(text)) throw new Error("not a price");
  return Number(text);
}
`;

const manifest = (test) => `${JSON.stringify({ name: "cart", type: "module", scripts: { test } }, null, 2)}\n`;
const nodeFiles = { ".gitignore": "local/\n", ".npmrc": "update-notifier=false\n", "src/cart.js": cartJs };

/** The same small shop for each runner. `broken` is an edit that makes its test of rounding fail. */
export const samples = {
  "node:test": {
    tools: ["npm"],
    code: "src/cart.js",
    tests: "test/cart.test.js",
    broken: ["Math.round", "Math.floor"],
    files: {
      ...nodeFiles,
      "package.json": manifest("node --test"),
      ".github/workflows/ci.yml": "on: push\njobs:\n  test:\n    steps:\n      - run: npm test\n",
      "test/cart.test.js": `import assert from "node:assert/strict";
import { test } from "node:test";
import { parse, subtotal, withTax } from "../src/cart.js";

test("adds up the items", () => {
  assert.equal(subtotal([{ cents: 250, amount: 2 }]), 500);
  assert.equal(subtotal([]), 0);
});

test("rounds tax to the nearest cent", () => {
  assert.equal(withTax(100), 119);
  assert.equal(withTax(3), 4);
});

test("refuses what is no price", () => {
  assert.throws(() => parse("abc"), /not a price/);
});
`,
    },
  },

  vitest: {
    tools: ["npm"],
    code: "src/cart.js",
    tests: "src/cart.test.js",
    broken: ["Math.round", "Math.floor"],
    files: {
      ...nodeFiles,
      "package.json": manifest(`node ${VITEST} run --no-cache`),
      "vitest.config.js": "export default { test: { globals: true } };\n",
      "src/cart.test.js": `import { parse, subtotal, withTax } from "./cart.js";

describe("the cart", () => {
  it("adds up the items", () => {
    expect(subtotal([{ cents: 250, amount: 2 }])).toBe(500);
  });

  it("rounds tax to the nearest cent", () => {
    expect(withTax(3)).toBe(4);
  });

  it("refuses what is no price", () => {
    expect(() => parse("abc")).toThrow("not a price");
  });
});
`,
    },
  },

  pytest: {
    tools: ["python3"],
    code: "cart.py",
    tests: "tests/test_cart.py",
    broken: ["round(", "int("],
    files: {
      ".gitignore": "__pycache__/\nlocal_*.py\n",
      "pyproject.toml":
        '[project]\nname = "cart"\nversion = "1.0"\n\n[tool.pytest.ini_options]\ntestpaths = ["tests"]\n',
      "railyard.yaml": "setup: []\nchecks:\n  - python3 -m pytest -q\n",
      "cart.py": `def subtotal(items):
    return sum(cents * amount for cents, amount in items)


def with_tax(cents):
    return round(cents * 1.19)
`,
      "tests/test_cart.py": `import pytest

from cart import subtotal, with_tax


def test_adds_up_the_items():
    assert subtotal([(250, 2)]) == 500


def test_has_no_cost_when_empty():
    assert subtotal([]) == 0


@pytest.mark.parametrize("net, gross", [(100, 119), (3, 4)])
def test_rounds_tax(net, gross):
    assert with_tax(net) == gross
`,
    },
  },
};

function edited(text, [from, to]) {
  const result = text.replaceAll(from, to);
  if (result === text) throw new Error(`The sample has no ${from}`);
  return result;
}

/**
 * Runs an agent that makes these edits to a sample, and changes nothing as a fixer. An edit is a file's new text, pairs
 * of what to replace and with what, or null to delete it. `code` and `tests` stand for the sample's two files.
 */
export async function runOnSample(runner, edits, { base = {}, shell = "true" } = {}) {
  const sample = samples[runner];
  const apply = (files, changes) =>
    Object.entries(changes).map(([name, edit]) => {
      const path = name === "code" || name === "tests" ? sample[name] : name;
      return [path, Array.isArray(edit) ? edit.reduce(edited, files[path]) : edit];
    });
  const files = { ...sample.files, ...Object.fromEntries(apply(sample.files, base)) };
  const it = await yard({ tools: sample.tools, files });
  await it.configure({ maxAttempts: 1 });
  const changes = apply(files, edits);
  writeFiles(it.box.file("edits"), Object.fromEntries(changes.filter(([, text]) => text !== null)));
  const removed = changes.filter(([, text]) => text === null).map(([path]) => path);
  const agent = `test $RAILYARD_ROLE = developer || exit 0; mkdir -p ${it.box.file("edits")}; cp -R ${it.box.file("edits")}/. .; rm -f ${removed.join(" ")}; ${shell}`;
  const run = await it.run({ agent, checks: null });
  return {
    ...it,
    result: run,
    packet: await it.railyard.getPacket({ projectId: it.projectId, deliveryId: run.deliveryId }),
  };
}
