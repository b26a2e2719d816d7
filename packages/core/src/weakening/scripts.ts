import type { Command } from "../verification/command.ts";
import { parseManifest } from "./configuration.ts";
import { mayHoldTests, type Revised } from "./files.ts";

const MAX_LINES = 500;
const RUNS_SCRIPT = /\b(?:npm|pnpm|yarn|bun|turbo|nx|lerna|run-[sp]|npm-run-all)\b/;
const INTERPRETER = /^(?:.*\/)?(node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php|(?:ba|da|z)?sh|source|\.)$/;
const PREFIX = /^(\w+=.*|env|exec|time|npx|then|do|if|!|@)$/;
/** Any other program that a check runs is taken to be the code under test. */
const TOOLING = /\.(ba)?sh$|(^|\/)[^./]+$|(^|\/)(scripts?|tools?|ci)\/|check|verify|lint|test|valid/i;
const MAKEFILE = /^(GNUm|[Mm])akefile$|^[Jj]ustfile$/;

const inFolder = (folder: string, path: string) =>
  `${folder}/${path}`
    .split("/")
    .filter((part) => part !== "" && part !== ".")
    .join("/");

function scriptsIn(manifest: string | null) {
  const { scripts } = parseManifest(manifest);
  return new Map(
    Object.entries({ ...(scripts as object) }).map(([name, line]) => [name, typeof line === "string" ? line : ""]),
  );
}

/** The files that a simple command executes, as against those that it reads. */
function programsOf(words: string[]) {
  const [program = "", ...rest] = words.slice(
    Math.max(
      0,
      words.findIndex((word) => !PREFIX.test(word)),
    ),
  );
  if (!INTERPRETER.test(program)) return program.includes("/") ? [program] : [];
  if (rest.includes("--check") || rest.includes("-n")) return [];
  // A file of that name would be run in place of the installed module.
  if (rest[0] === "-m") return [`${rest[1]}.py`, `${rest[1]}/__init__.py`, `${rest[1]}/__main__.py`];
  return rest.filter((word) => !word.startsWith("-")).slice(0, 1);
}

/** New rules for other targets change nothing that `make` did before. */
function onlyAddsTargets(before: string, after: string) {
  const blocksOf = (text: string) =>
    text
      .split(/^(?=\S)/m)
      .map((block) => block.trim())
      .filter((block) => block !== "" && !/^(#.*$|\.PHONY)/.test(block));
  const [old, now] = [blocksOf(before), blocksOf(after)];
  const [inOld, inNow] = [new Set(old), new Set(now)];
  const targets = new Set(old.map((block) => /^[^:]*(?=:)/.exec(block)?.[0]));
  const isNewRule = (block: string) => {
    const target = /^([\w/-][\w./-]*)\s*:(?!=)/.exec(block)?.[1];
    return target !== undefined && !targets.has(target);
  };
  return (
    old[0] === now[0] && old.every((one) => inNow.has(one)) && now.every((one) => inOld.has(one) || isNewRule(one))
  );
}

/**
 * Follows the checks' command lines through package scripts, makefiles and shell scripts as the base has them, and says
 * which of those the change has altered.
 */
export async function changedScripts(
  checks: readonly Command[],
  changedPaths: ReadonlySet<string>,
  read: (path: string) => Promise<Revised>,
) {
  const found = new Set<string>();
  const seen = new Set<string>();
  const isNew = (key: string) => !seen.has(key) && Boolean(seen.add(key));
  const lines = checks.map(({ run, cwd = "" }) => ({ line: run, folder: cwd }));
  const manifests = [...changedPaths].filter((path) => /(^|\/)package\.json$/.test(path));

  async function followPackageScripts(words: string[], folder: string) {
    const names = words
      .flatMap((word) => (word === "t" ? "test" : word))
      .flatMap((name) => [name, `pre${name}`, `post${name}`]);
    for (const path of new Set([inFolder(folder, "package.json"), ...manifests])) {
      const { before, after } = await read(path);
      const [old, now] = [scriptsIn(before), scriptsIn(after)];
      for (const name of names.filter(
        (one) => before !== null && (old.has(one) || now.has(one)) && isNew(`${path}\0${one}`),
      )) {
        if (old.get(name) !== now.get(name)) found.add(`the script "${name}" in ${path} was changed`);
        lines.push({ line: old.get(name) ?? "", folder: path.slice(0, -"package.json".length) });
      }
    }
  }

  async function followFile(path: string, folder: string, isModule: boolean) {
    const { before, after } = await read(path);
    if (before === null && after !== null && isModule)
      found.add(`${path} was added, and stands in for a program that the checks run`);
    if (before === null) return;
    const isMakefile = MAKEFILE.test(path.split("/").at(-1) ?? "");
    const isShell = path.endsWith(".sh") || /^#!.*\b(ba|da|z)?sh\b/.test(before);
    const isTooling = isShell || (TOOLING.test(path) && !mayHoldTests(path));
    if (before !== after && (isMakefile ? !onlyAddsTargets(before, after ?? "") : isTooling))
      found.add(`${path}, which the checks run, was ${after === null ? "removed" : "changed"}`);
    if (isShell || isMakefile) lines.push({ line: before, folder });
  }

  for (let index = 0; index < Math.min(lines.length, MAX_LINES); index++) {
    const { line = "", folder = "" } = lines[index] ?? {};
    for (const command of line.split(/[;&|\n(){}]+/)) {
      const words = command.replaceAll(/["']/g, "").trim().split(/\s+/);
      if (RUNS_SCRIPT.test(command)) await followPackageScripts(words, folder);
      const makefiles = /^(make|just)$/.test(words[0] ?? "") ? ["Makefile", "makefile", "GNUmakefile", "justfile"] : [];
      for (const path of [...programsOf(words), ...makefiles].map((name) => inFolder(folder, name)))
        if (isNew(path)) await followFile(path, folder, words.includes("-m") || makefiles.length > 0);
    }
  }
  return [...found];
}
