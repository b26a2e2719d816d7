import { defineConfig } from "vite";
import solid from "vite-plugin-solid";
import { notices } from "../../scripts/notices.mjs";
import { routesOnly } from "../../scripts/routes-only.mjs";
import { xtermStyles } from "../../scripts/xterm-styles.mjs";

export default defineConfig({
  // The content security policy allows neither style attributes nor fonts in data URLs.
  plugins: [solid({ solid: { inlineStyles: false } }), notices(), routesOnly(), xtermStyles()],
  build: { outDir: "../../dist/ui", emptyOutDir: true, assetsInlineLimit: 0, reportCompressedSize: false },
});
