import { expect, it } from "vitest";
import { configurationChange } from "./configuration.ts";
import { changedScripts } from "./scripts.ts";

const manifest = (scripts) => JSON.stringify({ scripts });
const base = {
  "package.json": manifest({ test: "npm run unit && sh ci/lint.sh", unit: "node tools/run.js", start: "node app.js" }),
  "web/package.json": manifest({ test: "vitest" }),
  "ci/lint.sh": "set -e\n./ci/inner\n",
  "ci/inner": "#!/bin/bash\neslint .\n",
  "tools/run.js": "run()",
  "app.js": "serve()",
  Makefile: "test:\n\tpytest\n",
};

const after = (run, edits) =>
  changedScripts([{ run }], new Set(Object.keys(edits)), async (path) => ({
    path,
    before: base[path] ?? null,
    after: path in edits ? edits[path] : (base[path] ?? null),
  }));

it.each([
  ["npm test", { "tools/run.js": "" }, "tools/run.js, which the checks run, was changed"],
  ["CI=1 npm t", { "ci/inner": null }, "ci/inner, which the checks run, was removed"],
  ["npm test", { "package.json": base["package.json"].replace('"start"', '"preunit"') }, '"preunit" in package.json'],
  ["pnpm -r test", { "web/package.json": manifest({ test: "true" }) }, '"test" in web/package.json'],
  ["make test", { Makefile: "test:\n\t-pytest\n" }, "Makefile"],
  ["make test", { Makefile: `${base.Makefile}.IGNORE:\n` }, "Makefile"],
  ["make test", { GNUmakefile: "test:\n" }, "GNUmakefile was added"],
])("follows `%s` to %j", async (run, edits, finding) => {
  expect(await after(run, edits)).toEqual([expect.stringContaining(finding)]);
});

it.each([
  ["npm test", { "app.js": "" }],
  ["node app.js --version", { "app.js": "" }],
  ["grep -q run tools/run.js", { "tools/run.js": "" }],
  ["make test", { Makefile: `${base.Makefile}\n.PHONY: docs\ndocs:\n\tsphinx\n` }],
])("does not take the code under `%s` for the check itself: %j", async (run, edits) => {
  expect(await after(run, edits)).toEqual([]);
});

it.each([
  ["package.json", '{"jest":{}}', '{"jest":{"testPathIgnorePatterns":["cart"]}}', false, true],
  ["package.json", '{"jest":{},"version":"1"}', '{"version":"2","jest":{}}', false, false],
  ["vite.config.ts", "f({ base: '/', test: { a: 1 } })", "f({ base: '/x', test: { a: 1, } })", false, false],
  ["vite.config.ts", "f({ test: { a: 1 } })", "f({ test: { exclude: ['*'] } })", false, true],
  ["tsconfig.json", '{"strict":true}', '{"strict":false}', false, true],
  ["new/tsconfig.json", null, "{}", true, false],
  ["tests/pytest.ini", null, "", false, true],
  ["new/conftest.py", null, "@pytest.hookimpl(wrapper=True)\ndef pytest_runtest_makereport():\n    pass\n", true, true],
  ["conftest.py", "", "@pytest.fixture(autouse=True)\ndef patch():\n    pass\n", false, true],
])("judges %s from %j to %j", (path, before, now, isInNewFolder, isReported) => {
  expect(configurationChange({ path, before, after: now }, isInNewFolder) !== undefined).toBe(isReported);
});
