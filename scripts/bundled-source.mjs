// Vitest would transform a thousand source files for each suite, load them one by one in each worker, and reach every
// import through a chain of getters. Its workers import one bundle of the source instead, natively.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { root, sourceHash } from "./hashes.mjs";

const CACHE = join(root, "node_modules/.cache/bundled-source");
/** Another Vitest may still be reading an older bundle. */
const KEPT_MS = 2 * 60 * 60 * 1000;
const GROUPS = ["packages", "plugins", "apps"];

/** The web app needs its own compiler, and the Temporal plugin its own dependencies. */
const isSource = (file) =>
  /^(packages\/(?!ui\/)|plugins\/(?!temporal\/)|apps\/)[^/]+\/src\/.*(?<!\.test)\.ts$/.test(relative(root, file));

const filesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.name === "node_modules") return [];
    return entry.isDirectory() ? filesIn(join(folder, entry.name)) : join(folder, entry.name);
  });

/** What other packages can import, and what a test imports by its path. */
function entries() {
  const files = [...GROUPS, "test"].flatMap((folder) => filesIn(join(root, folder)));
  const named = files.flatMap((file) => {
    const isManifest = file.endsWith("/package.json");
    if (!isManifest && (isSource(file) || !file.endsWith(".ts"))) return [];
    const paths = readFileSync(file, "utf8").match(/(?<=")\.\.?\/[^"]+\.ts(?=")/g) ?? [];
    return paths.map((path) => resolve(dirname(file), path));
  });
  return [...new Set(named.filter((file) => isSource(file) && existsSync(file)))].toSorted((a, b) =>
    a.localeCompare(b),
  );
}

const nameOf = (file) => relative(root, file).replace(/\.ts$/, "");

/** Gives each entry's place in the bundle, which is made unless it is current. */
async function bundle() {
  const files = entries();
  const stamp = createHash("sha256").update([sourceHash(), readFileSync(new URL(import.meta.url)), ...files].join());
  const folder = join(CACHE, stamp.digest("hex").slice(0, 12));
  if (!existsSync(folder)) {
    mkdirSync(CACHE, { recursive: true });
    for (const other of readdirSync(CACHE).map((name) => join(CACHE, name)))
      if (statSync(other, { throwIfNoEntry: false })?.mtimeMs < Date.now() - KEPT_MS)
        rmSync(other, { recursive: true, force: true });
    const outDir = mkdtempSync(`${folder}-`);
    const { build } = await import("tsdown");
    await build({
      config: false,
      cwd: root,
      entry: Object.fromEntries(files.map((file) => [nameOf(file), file])),
      outDir,
      platform: "node",
      target: "node20",
      dts: false,
      sourcemap: true,
      logLevel: "error",
      deps: { onlyBundle: false },
    });
    if (existsSync(folder)) rmSync(outDir, { recursive: true });
    else renameSync(outDir, folder);
  }
  return new Map(files.map((file) => [file, join(folder, `${nameOf(file)}.mjs`)]));
}

let places;

/** A Vite plugin. */
export const bundledSource = () => ({
  name: "bundled-source",
  enforce: "pre",
  async resolveId(id, importer, options) {
    const found = await this.resolve(id, importer, options);
    if (!found || !isSource(found.id)) return found;
    const place = (await (places ??= bundle())).get(found.id);
    if (!place) throw new Error(`${found.id} is not in the tests' bundle. Import it by a path in double quotes.`);
    return place;
  },
});
