import { expect, it } from "vitest";
import { detectCommands } from "./detect.ts";

const manifest = (fields = {}) =>
  JSON.stringify({ scripts: { test: "vitest" }, devDependencies: { vitest: "4" }, ...fields });

it.each([
  [
    {
      "package.json": manifest({ scripts: { test: "x", lint: "x", "type-check": "x", dev: "x" } }),
      "package-lock.json": "",
    },
    ["npm ci"],
    ["npm run type-check", "npm run lint", "npm test"],
  ],
  [{ "package.json": manifest() }, ["npm install --no-package-lock"], ["npm test"]],
  [{ "package.json": manifest({ devDependencies: {} }) }, [], ["npm test"]],
  [{ "package.json": '{"scripts":{"test":"echo \\"Error: no test specified\\" && exit 1"}}' }, [], []],
  [{ "package.json": "{ broken" }, [], []],
  [{ "package.json": manifest(), "pnpm-lock.yaml": "" }, ["pnpm install --frozen-lockfile"], ["pnpm test"]],
  [{ "package.json": manifest(), "yarn.lock": "" }, ["yarn install --frozen-lockfile"], ["yarn test"]],
  [
    { "package.json": manifest({ packageManager: "yarn@4.1.0" }), "yarn.lock": "", "pnpm-lock.yaml": "" },
    ["yarn install --immutable"],
    ["yarn test"],
  ],
  [{ "package.json": manifest(), "bun.lock": "" }, ["bun install --frozen-lockfile"], ["bun run test"]],
  [
    { "pyproject.toml": "", "uv.lock": "", "tests/": "" },
    ["uv sync --locked"],
    ["uv run --with pytest python -m pytest"],
  ],
  [{ "pyproject.toml": "pytest", "poetry.lock": "" }, ["poetry install"], ["poetry run python -m pytest"]],
  [
    { "requirements.txt": "flask", "tests/": "" },
    ["python3 -m venv .venv", ".venv/bin/python -m pip install -r requirements.txt pytest"],
    [".venv/bin/python -m pytest"],
  ],
  [
    { "pyproject.toml": '[project]\nname = "x"\n[project.optional-dependencies]\ndocs = []\ndev = ["pytest"]\n' },
    ["python3 -m venv .venv", ".venv/bin/python -m pip install -e '.[dev]' pytest"],
    [".venv/bin/python -m pytest"],
  ],
  [{ "test_app.py": "" }, [], ["python3 -m pytest"]],
  [{ "go.mod": "", Makefile: "test:\n" }, ["go mod download"], ["go vet ./...", "go test ./..."]],
  [{ "Cargo.toml": "", "Cargo.lock": "" }, ["cargo fetch --locked"], ["cargo test --workspace"]],
  [{ Makefile: "test := 1\ncheck: all\nlint:\n" }, [], ["make lint", "make check"]],
  [{ "README.md": "", "tests/": "" }, [], []],
])("detects %j", (files, setup, checks) => {
  expect(detectCommands(new Map(Object.entries(files)))).toEqual({ setup, checks });
});
