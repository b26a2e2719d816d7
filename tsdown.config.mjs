import { defineConfig } from "tsdown";
import { sourceHash } from "./scripts/hashes.mjs";
import { notices } from "./scripts/notices.mjs";

/** Loading zod's hundred files takes a third of a command's start. Its types stay external, because plugins share them. */
const isZodCode = (id, importer) => /^zod(\/|$)/.test(id) && !/\.d\.[cm]?ts$/.test(importer ?? "");

/** For `code-cache.ts`, which gives each file an `importModule`. An import by a fixed name becomes a `require`. */
const computedImports = {
  name: "computed-imports",
  transform: {
    filter: { id: /\/src\/.*\.ts$/, code: /\bimport\((?!")/ },
    handler: (code) => code.replaceAll(/\bimport\((?!")/g, "importModule("),
  },
};

/** V8 keeps a script's source, at two bytes a character if even one is not Latin-1. */
const asciiOnly = {
  name: "ascii-only",
  renderChunk(code, { fileName }) {
    const [misread] = /(String\.raw`[^`]*|\\)[\x80-\uffff]/.exec(code) ?? [];
    if (misread)
      this.error(`An escape would change the meaning of this, in ${fileName}. Write one yourself: ${misread}`);
    return code.replaceAll(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  },
};

const licences = notices();

// The root manifest's other dependencies stay external. Everything else is inlined.
const common = {
  platform: "node",
  target: "node20",
  dts: false,
  deps: { onlyBundle: false, alwaysBundle: isZodCode },
  define: { RAILYARD_BUILD: JSON.stringify(sourceHash()) },
};

export default defineConfig([
  {
    ...common,
    entry: {
      index: "apps/server/src/index.ts",
      plugin: "packages/kernel/src/plugin.ts",
      testing: "packages/kernel/src/testing.ts",
    },
    tsconfig: "tsconfig.public.json",
    dts: process.env.RAILYARD_TYPES ? { tsgo: { path: "node_modules/typescript-native/bin/tsc" } } : false,
    plugins: [licences],
  },
  { ...common, entry: { cli: "apps/cli/src/launcher.ts" } },
  // CommonJS, because V8 can keep a script's compiled code.
  {
    ...common,
    entry: { command: "apps/cli/src/main.ts" },
    format: "cjs",
    define: { ...common.define, "import.meta.url": "moduleUrl" },
    checks: { legacyCjs: false },
    outputOptions: { dynamicImportInCjs: false, strict: true },
    plugins: [computedImports, asciiOnly, licences],
  },
]);
