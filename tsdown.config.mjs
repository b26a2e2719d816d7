import { defineConfig } from "tsdown";
import { sourceHash } from "./scripts/hashes.mjs";
import { notices } from "./scripts/notices.mjs";

/** Loading zod's hundred files takes a third of a command's start. Its types stay external, because plugins share them. */
const isZodCode = (id, importer) => /^zod(\/|$)/.test(id) && !/\.d\.[cm]?ts$/.test(importer ?? "");

// The root manifest's other dependencies stay external. Everything else is inlined.
export default defineConfig({
  entry: {
    cli: "apps/cli/src/main.ts",
    index: "apps/server/src/index.ts",
    plugin: "packages/kernel/src/plugin.ts",
    testing: "packages/kernel/src/testing.ts",
  },
  platform: "node",
  target: "node20",
  dts: process.env.RAILYARD_TYPES ? { eager: true } : false,
  deps: { onlyBundle: false, alwaysBundle: isZodCode },
  define: { RAILYARD_BUILD: JSON.stringify(sourceHash()) },
  plugins: [notices()],
});
