import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import type { Confinement, Variables } from "@railyard/core";
import { cachesOf, keysOf, npmStandIns } from "./places.ts";

/** Of two rules for one path, the later in this list holds. */
const ACCESSES = ["scratch", "hidden", "stand-in", "read", "write", "sealed"] as const;

export interface Rule {
  /** Without links, and it exists. */
  path: string;
  /** `scratch` is an empty folder that goes away with the program. */
  access: (typeof ACCESSES)[number];
  /** For a stand-in. */
  by?: string;
}

export const isWithin = (folder: string, path: string) => path === folder || path.startsWith(`${folder}/`);

/** None for what does not exist, or is out of the user's own reach. */
export function rulesFor(access: Rule["access"], paths: readonly string[]): Rule[] {
  return paths.flatMap((path) => {
    try {
      return isAbsolute(path) ? { path: realpathSync(path), access } : [];
    } catch {
      return [];
    }
  });
}

/** One rule for each path, with folders before what they hold. */
export function ordered(rules: readonly Rule[]) {
  const rank = ({ access }: Rule) => ACCESSES.indexOf(access);
  const sorted = rules.toSorted((a, b) => a.path.length - b.path.length || rank(a) - rank(b));
  return [...new Map(sorted.map((rule) => [rule.path, rule])).values()];
}

export const accessAt = (rules: readonly Rule[], path: string) =>
  rules.findLast((rule) => isWithin(rule.path, path))?.access ?? "read";

function makeFolder(path: string) {
  try {
    if (!existsSync(path)) mkdirSync(path, { recursive: true, mode: 0o700 });
  } catch {
    // The program meets the same refusal, and can say what it needed the folder for.
  }
}

export interface Machine {
  dataFolder: string;
  /** The server's own variables, which may name more keys than a program's do. */
  env: Variables;
}

/** A confinement and the machine's defaults as rules for real paths, with the variables that go with them. */
export function layoutOf(confinement: Confinement, env: Variables, machine: Machine) {
  const home = env.HOME || machine.env.HOME || "/nonexistent";
  const expand = (path: string) => path.replace(/^~(?=\/|$)/, () => home);
  const own = join(machine.dataFolder, "cache");
  const caches = cachesOf(home, env, own);
  const writable = [...caches.writable, ...confinement.writable.map(expand)];
  writable.forEach(makeFolder);
  const keys = [...keysOf(home, env), ...keysOf(machine.env.HOME || home, machine.env)];
  const standIns = [...npmStandIns(home, own), ...confinement.standIns];
  const rules = ordered([
    ...rulesFor("hidden", [machine.dataFolder, ...keys, ...confinement.hidden.map(expand)]),
    ...rulesFor("read", confinement.readable.map(expand)),
    ...rulesFor("write", writable),
    ...standIns.flatMap(({ path, by }) => rulesFor("stand-in", [path]).map((rule) => ({ ...rule, by }))),
  ]);
  const programs = (env.PATH ?? "").split(delimiter).filter((folder) => !writable.includes(folder));
  // A program may have put a link where a sealed path will be looked for.
  const sealed = rulesFor("sealed", [...confinement.sealed.map(expand), ...programs]).filter(
    ({ path }) => accessAt(rules, path) === "write",
  );
  return {
    home,
    rules: ordered([...rules, ...sealed]),
    sockets: rulesFor("read", confinement.sockets.map(expand)),
    network: confinement.network,
    env: { ...env, ...caches.variables },
  };
}

export type Layout = ReturnType<typeof layoutOf>;
