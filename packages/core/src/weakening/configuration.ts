import { excessIn } from "../text/bulk.ts";
import type { Revised } from "./files.ts";
import { sourceOf } from "./source.ts";
import { spell } from "./tokens.ts";

const CI =
  /^(\.(github|gitea|forgejo)\/(workflows|actions)\/|\.gitlab\/ci\/|\.(circleci|ci|buildkite|husky|woodpecker)\/|\.(gitlab-ci|travis|drone|pre-commit-config)\.ya?ml$|(azure|bitbucket)-pipelines\.yml$|Jenkinsfile$|railyard\.yaml$)/;

const RUNNER =
  /^((vitest|jest|playwright|cypress|eslint|ava|karma|babel)\.(config|workspace|setup|conf)\.\w+|\.(mocharc|nycrc|c8rc|eslintrc|oxlintrc|golangci)(\.\w+)?|tsconfig(\.[\w-]+)?\.json|biome\.jsonc?|\.?(pytest|tox|mypy)\.ini|\.?(pytest|ruff)\.toml|pyrightconfig\.json|\.(coveragerc|flake8|eslintignore|prettierignore|rspec)|setupTests\.\w+|(site|user)customize\.py|noxfile\.py|phpunit\.xml(\.dist)?)$/;

const MANIFEST_KEYS = ["jest", "mocha", "ava", "vitest", "c8", "nyc", "tap", "eslintConfig"];
const TOOL_SECTION = /^\[+(tool[.:])?(pytest|coverage|ruff|mypy|pyright|tox|flake8|pylint|lints)\b/;
const PYTEST_STEERING = /^(async )?def pytest_|^(collect_ignore|pytest_plugins)|autouse/;

export function parseManifest(text: string | null): Record<string, unknown> {
  try {
    return { ...(JSON.parse(text?.replace(/^\uFEFF/, "") ?? "{}") as object) };
  } catch {
    return {};
  }
}

const linesOf = (text: string) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"));

const toolSections = (text: string) =>
  text
    .split(/^(?=\[)/m)
    .filter((section) => TOOL_SECTION.test(section))
    .flatMap(linesOf);

/** What is too much to compare as data is compared as text. */
function manifestSteering(text: string) {
  const manifest = parseManifest(text);
  const values = MANIFEST_KEYS.map((key) => manifest[key]);
  return excessIn(values) ? text : values;
}

function testBlock(text: string) {
  const { tokens, at, endOf } = sourceOf("vite.config.js", text);
  const start = tokens.findIndex((_, index) => at(index) === "test" && at(index + 1) === ":");
  return start < 0 ? "" : spell(tokens.slice(start, endOf(start + 2) + 1));
}

/** Top-level statements of a conftest.py that decide what runs and what counts. Plain fixtures do neither. */
const pytestSteering = (text: string) =>
  text
    .replace(/^(@.*)\n/gm, "$1 ")
    .split(/^(?=[^\s)\]}])/m)
    .filter((statement) => PYTEST_STEERING.test(statement.replace(/^@.*? (?=def pytest_)/, "")))
    .flatMap(linesOf);

/** Files that also hold other things, each with the part that steers the checks. */
const SHARED: [RegExp, (text: string) => unknown][] = [
  [/^package\.json$/, manifestSteering],
  [/^(pyproject\.toml|setup\.cfg)$/, toolSections],
  [/^Cargo\.toml$/, (text) => linesOf(text).filter((line) => /^(test|doctest|autotests|harness)\s*=/.test(line))],
  [/^vite\.config\.\w+$/, testBlock],
  [/^conftest\.py$/, pytestSteering],
  [
    /^\.npmrc$/,
    (text) => linesOf(text).filter((line) => /^(script-shell|node-options|ignore-scripts|if-present)\b/.test(line)),
  ],
];

const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

function steeringOf(path: string) {
  if (CI.test(path) || RUNNER.test(nameOf(path))) return linesOf;
  return SHARED.find(([pattern]) => pattern.test(nameOf(path)))?.[1];
}

export const mayConfigureChecks = (path: string) => steeringOf(path) !== undefined;

export const isCiOrHook = (path: string) => CI.test(path) && path !== "railyard.yaml";

/** How a change to the configuration of the checks' tools, or of CI, is reported. A new folder may bring its own. */
export function configurationChange({ path, before, after }: Revised, isInNewFolder: boolean) {
  const steering = steeringOf(path);
  // Hooks in any conftest.py reach the whole test session.
  if (!steering || (isInNewFolder && !CI.test(path) && nameOf(path) !== "conftest.py")) return undefined;
  const isSame = JSON.stringify(steering(before ?? "")) === JSON.stringify(steering(after ?? ""));
  const isWhole = steering === linesOf;
  if (isSame && !(isWhole && (before === null || after === null))) return undefined;
  if (!isWhole) return `the checks' configuration in ${path} was changed`;
  const verb = before === null ? "added" : after === null ? "removed" : "changed";
  return `${path}, which configures ${isCiOrHook(path) ? "CI or hooks" : "the checks"}, was ${verb}`;
}
