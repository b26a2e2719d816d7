import { defineConfig } from "tsdown";
import { sourceHash } from "./scripts/hashes.mjs";
import { notices } from "./scripts/notices.mjs";

// The root manifest's dependencies stay external. Everything else is inlined.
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
  deps: { onlyBundle: false },
  define: { RAILYARD_BUILD: JSON.stringify(sourceHash()) },
  plugins: [notices()],
});
