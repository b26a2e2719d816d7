// Compiling the bundle takes a third of a start, and Node 20 keeps no compiled code. V8 does, for scripts.
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";

/** V8 compiles a function when it is first called, so each of a file's first uses adds what it has called. */
const LEARNING_USES = 12;

/** `importModule` stands for `import()`, which cached code cannot call, and `moduleUrl` for `import.meta.url`. */
const PARAMETERS = "exports, require, module, __filename, __dirname, importModule, moduleUrl";

/** A cache file holds a stamp, the number of uses in one byte, and V8's data. */
function readCache(path: string, stamp: Buffer) {
  try {
    const bytes = readFileSync(path);
    if (bytes.subarray(0, stamp.length).equals(stamp))
      return { uses: bytes.readUint8(stamp.length), data: bytes.subarray(stamp.length + 1) };
  } catch {
    // There is none yet.
  }
  return undefined;
}

function writeCache(path: string, contents: () => Buffer) {
  const draft = `${path}.${process.pid}`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    // An installation that cannot be written to is found out before the data is made.
    writeFileSync(draft, "");
  } catch {
    return;
  }
  try {
    // V8 trusts the data, so it must be whole on the disk before it has its name.
    writeFileSync(draft, contents(), { flush: true });
    renameSync(draft, path);
  } catch {
    rmSync(draft, { force: true });
  }
}

/** `save` is there while the cache is still learning. */
function compile(file: string) {
  const path = join(dirname(file), ".code-cache", `${process.version}-${process.arch}-${basename(file)}.bin`);
  // Of a source, V8 itself compares only the length.
  const { size, ctimeMs } = statSync(file);
  const stamp = Buffer.from(`${size} ${ctimeMs}\n`);
  const cache = readCache(path, stamp);
  const source = `(function (${PARAMETERS}) {${readFileSync(file, "utf8")}\n})`;
  const script = new Script(source, { filename: file, cachedData: cache?.data });
  const uses = cache && !script.cachedDataRejected ? cache.uses : 0;
  const contents = () => Buffer.concat([stamp, Buffer.of(uses + 1), script.createCachedData()]);
  return {
    run: script.runInThisContext() as (...parameters: unknown[]) => void,
    save: uses < LEARNING_USES ? () => writeCache(path, contents) : undefined,
  };
}

/** Runs a CommonJS bundle whose files lie in one folder, and keeps their compiled code in `.code-cache` there. */
export function runCached(entry: string) {
  const folder = dirname(entry);
  const outside = createRequire(entry);
  const modules = new Map<string, { exports: unknown; save?: () => void }>();
  const importModule = (url: string): Promise<unknown> => import(url);
  const require = (id: string): unknown => (id.startsWith("./") ? load(join(folder, id)) : outside(id));

  function load(file: string) {
    const known = modules.get(file);
    if (known) return known.exports;
    const { run, save } = compile(file);
    const module = { exports: {}, save };
    modules.set(file, module);
    run(module.exports, require, module, file, folder, importModule, pathToFileURL(file).href);
    return module.exports;
  }

  process.once("exit", () => modules.forEach(({ save }) => save?.()));
  return load(entry);
}
