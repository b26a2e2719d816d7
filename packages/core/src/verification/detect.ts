import { z } from "zod";

/** The names at the top of a commit, with the content of the manifests. Folders end in a slash. */
type Root = ReadonlyMap<string, string>;

interface Detected {
  setup: string[];
  checks: string[];
}

const NOTHING: Detected = { setup: [], checks: [] };
const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];
const REQUIREMENTS = ["requirements.txt", "requirements-dev.txt", "requirements-test.txt", "dev-requirements.txt"];
const PYTHON_MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg", "tox.ini", ...REQUIREMENTS];

export const isManifest = (name: string) => ["package.json", ...PYTHON_MANIFESTS, ...MAKEFILES].includes(name);

const table = z.record(z.string(), z.unknown()).catch({});
const packageSchema = z.object({
  packageManager: z.string().catch(""),
  scripts: table,
  dependencies: table,
  devDependencies: table,
  workspaces: z.unknown().optional(),
});

function readPackage(text: string | undefined) {
  try {
    return packageSchema.parse(JSON.parse(text?.replace(/^\uFEFF/, "") ?? ""));
  } catch {
    return undefined;
  }
}

function javascript(root: Root): Detected {
  const manifest = readPackage(root.get("package.json"));
  if (!manifest) return NOTHING;
  const locks = {
    pnpm: ["pnpm-lock.yaml"],
    yarn: ["yarn.lock"],
    bun: ["bun.lock", "bun.lockb"],
    npm: ["package-lock.json", "npm-shrinkwrap.json"],
  };
  const managers = ["pnpm", "yarn", "bun", "npm"] as const;
  const isLocked = (name: keyof typeof locks) => locks[name].some((lock) => root.has(lock));
  const manager =
    managers.find((name) => manifest.packageManager.startsWith(`${name}@`)) ?? managers.find(isLocked) ?? "npm";

  const modernYarn = root.has(".yarnrc.yml") || /^yarn@(?!1\.)/.test(manifest.packageManager);
  const lockedInstall = {
    npm: "npm ci",
    pnpm: "pnpm install --frozen-lockfile",
    yarn: modernYarn ? "yarn install --immutable" : "yarn install --frozen-lockfile",
    bun: "bun install --frozen-lockfile",
  };
  const looseInstall = manager === "npm" ? "npm install --no-package-lock" : `${manager} install`;
  const { scripts, dependencies, devDependencies, workspaces } = manifest;
  const needsInstall =
    Object.keys({ ...dependencies, ...devDependencies }).length > 0 ||
    workspaces !== undefined ||
    root.has("pnpm-workspace.yaml") ||
    "prepare" in scripts ||
    "postinstall" in scripts;

  const exists = (name: string) => typeof scripts[name] === "string" && !scripts[name].includes("no test specified");
  const names = [["typecheck", "type-check", "check-types"], ["lint"], ["build"], ["test"]].flatMap(
    (spellings) => spellings.find(exists) ?? [],
  );
  return {
    setup: needsInstall ? [isLocked(manager) ? lockedInstall[manager] : looseInstall] : [],
    // `bun test` would start Bun's own runner in place of the script.
    checks: names.map((name) => (name === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${name}`)),
  };
}

function python(root: Root): Detected {
  const names = [...root.keys()];
  const configuresPytest = root.has("pytest.ini") || root.has("conftest.py");
  const hasTestModules = names.some((name) => /^test_.*\.py$/.test(name));
  if (!configuresPytest && !hasTestModules && !PYTHON_MANIFESTS.some((name) => root.has(name))) return NOTHING;

  const manifests = PYTHON_MANIFESTS.map((name) => root.get(name) ?? "").join("\n");
  const pyproject = root.get("pyproject.toml") ?? "";
  const folder = ["tests", "test"].find((name) => root.has(`${name}/`));
  const hasTests = configuresPytest || hasTestModules || folder !== undefined || /\bpytest\b/.test(manifests);
  const tests = (line: string) => (hasTests ? [line] : []);

  // Pytest also runs unittest's tests, and unlike `unittest discover` it fails when it finds none.
  if (root.has("uv.lock"))
    return { setup: ["uv sync --locked"], checks: tests("uv run --with pytest python -m pytest") };
  if (root.has("poetry.lock")) return { setup: ["poetry install"], checks: tests("poetry run python -m pytest") };
  const packages = REQUIREMENTS.filter((name) => root.has(name)).map((name) => `-r ${name}`);
  if (root.has("setup.py") || /^\[project\]/m.test(pyproject)) {
    const extras = /^\[project\.optional-dependencies\]\s*\n((?:(?!\[).*\n?)*)/m.exec(pyproject)?.[1] ?? "";
    const extra = ["test", "tests", "dev"].find((name) => new RegExp(`^${name}\\s*=`, "m").test(extras));
    packages.push(extra ? `-e '.[${extra}]'` : "-e .");
  }
  if (packages.length === 0) return { setup: [], checks: tests("python3 -m pytest") };
  return {
    setup: ["python3 -m venv .venv", `.venv/bin/python -m pip install ${[...packages, ...tests("pytest")].join(" ")}`],
    checks: tests(".venv/bin/python -m pytest"),
  };
}

const go = (root: Root): Detected =>
  root.has("go.mod") ? { setup: ["go mod download"], checks: ["go vet ./...", "go test ./..."] } : NOTHING;

function cargo(root: Root): Detected {
  if (!root.has("Cargo.toml")) return NOTHING;
  return {
    setup: [root.has("Cargo.lock") ? "cargo fetch --locked" : "cargo fetch"],
    checks: ["cargo test --workspace"],
  };
}

function makeChecks(root: Root) {
  const makefile = MAKEFILES.map((name) => root.get(name)).find((text) => text !== undefined) ?? "";
  const has = (target: string) => new RegExp(`^${target}\\s*:(?!=)`, "m").test(makefile);
  return [["lint"], ["test", "check"]].flatMap((targets) => targets.find(has) ?? []).map((target) => `make ${target}`);
}

/** Set-up and checks, from a repository's manifests. Make is used where nothing else gives a check: it often wraps the rest. */
export function detectCommands(root: Root): Detected {
  const found = [javascript, python, go, cargo].map((detect) => detect(root));
  const checks = found.flatMap((detected) => detected.checks);
  return { setup: found.flatMap((detected) => detected.setup), checks: checks.length > 0 ? checks : makeChecks(root) };
}
