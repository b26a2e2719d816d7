import { lstatSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import type { Impurity } from "@railyard/core";
import type { Site } from "./site.ts";

const ENOUGH = 20;
const ENTRIES_PER_BREATH = 2000;
const ATTRIBUTES = ["filter", "ident", "working-tree-encoding", "eol"];

/** The file system's own clock is the one to compare with, and no program can set a change time back. */
export function noteMoment(site: Site, moment: "checked-out" | "set-up") {
  const file = join(site.stateFolder, moment);
  // A set-up that is repeated later must not vouch for what an agent has left meanwhile.
  if (!statSync(file, { throwIfNoEntry: false })) writeFileSync(file, "");
}

const settledMs = (site: Site) =>
  Math.max(
    ...["checked-out", "set-up"].map(
      (moment) => statSync(join(site.stateFolder, moment), { throwIfNoEntry: false })?.ctimeMs ?? 0,
    ),
  );

function foldersOf(paths: Iterable<string>) {
  const folders = new Set<string>();
  for (const path of paths)
    for (let end = path.indexOf("/"); end > 0; end = path.indexOf("/", end + 1)) folders.add(path.slice(0, end));
  return folders;
}

/** What has been written since set-up: the tree's own files, and the first of all others. */
async function writtenSince(site: Site, files: ReadonlyMap<string, unknown>) {
  const [since, folders] = [settledMs(site), foldersOf(files.keys())];
  const [own, foreign]: [string[], string[]] = [[], []];
  const pending = [""];
  let seen = 0;
  for (const folder of pending) {
    for (const name of readdirSync(join(site.path, folder)).filter((entry) => entry !== ".git")) {
      if (++seen % ENTRIES_PER_BREATH === 0) await breathe();
      const path = folder + name;
      const stats = lstatSync(join(site.path, path), { throwIfNoEntry: false });
      const isNew = stats !== undefined && stats.ctimeMs > since;
      if (files.has(path)) {
        if (isNew && stats.isFile()) own.push(path);
      } else if (isNew && !folders.has(path)) {
        if (foreign.push(stats.isDirectory() ? `${path}/` : path) === ENOUGH) return { own, foreign };
      } else if (stats?.isDirectory()) pending.push(`${path}/`);
    }
  }
  return { own, foreign };
}

/** Those that git does not store as they are, or would not check out as they are. */
async function filtered(site: Site, paths: string[], files: ReadonlyMap<string, { object: string }>) {
  if (paths.length === 0) return [];
  const [attributes, hashes] = await Promise.all([
    site.git.list(["check-attr", "-z", "--stdin", ...ATTRIBUTES], { stdin: `${paths.join("\0")}\0` }),
    site.git.run(["hash-object", "--no-filters", "--stdin-paths"], {
      stdin: paths.map((path) => `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"\n`).join(""),
    }),
  ]);
  const converted = new Set(
    attributes.filter((_, index) => index % 3 === 0 && !/^(unspecified|unset|lf)$/.test(attributes[index + 2] ?? "")),
  );
  const raw = hashes.split("\n");
  return paths.filter(
    (path, index) => converted.has(path) || raw[index] !== files.get(path)?.object || path.endsWith(".gitattributes"),
  );
}

export async function impurities(site: Site, files: ReadonlyMap<string, { object: string }>): Promise<Impurity[]> {
  const { own, foreign } = await writtenSince(site, files);
  if (foreign.length > 0) return foreign.map((path) => ({ kind: "untracked", path }));
  return (await filtered(site, own, files)).slice(0, ENOUGH).map((path) => ({ kind: "filtered", path }));
}
