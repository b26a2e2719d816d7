const CORE_LIBRARIES = "zod|effect|yaml|marked|diff|picomatch|fflate|@noble/hashes";

/** Lets a package import itself and the listed others, and nothing else of the workspace. */
const mayImport = (name, from, others) => ({
  name,
  severity: "error",
  from: { path: `^(${from})/`, pathNot: "\\.test\\.ts$" },
  to: { path: "^(packages|plugins|apps|test)/", pathNot: ["^$1/", ...others.map((other) => `^${other}`)] },
});

module.exports = {
  forbidden: [
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    { name: "resolvable", severity: "error", from: {}, to: { couldNotResolve: true } },
    {
      name: "core-does-no-io",
      severity: "error",
      from: { path: "^packages/core/", pathNot: "\\.test\\.ts$" },
      to: { pathNot: ["^packages/core/", `node_modules/(${CORE_LIBRARIES})/`] },
    },
    {
      name: "client-runs-in-a-browser",
      severity: "error",
      from: { path: "^packages/http/src/client\\.ts$" },
      to: { path: "^(node:|crypto$|fs$)|node_modules/(effect|hono)/", reachable: true },
    },
    {
      name: "awilix-stays-in-the-kernel",
      severity: "error",
      from: { pathNot: "^packages/kernel/" },
      to: { path: "node_modules/awilix/" },
    },
    mayImport("inward-only", "packages/(?:kernel|http|adapters-(?:host|sqlite))", ["packages/core/"]),
    mayImport("git-and-its-forge", "packages/adapters-git", ["packages/core/", "packages/kernel/src/plugin\\.ts$"]),
    mayImport("plugins-use-the-contract", "packages/adapters-providers|plugins/[^/]+", [
      "packages/kernel/src/plugin\\.ts$",
    ]),
    mayImport("ui-is-a-client", "packages/ui", ["packages/core/src/api\\.ts$", "packages/http/src/client\\.ts$"]),
    mayImport("server-composes-packages", "apps/server", ["packages/", "plugins/[^/]+/src/index\\.ts$"]),
    mayImport("cli-is-a-client", "apps/cli", [
      "packages/core/src/api\\.ts$",
      "packages/http/src/client\\.ts$",
      "packages/http/src/mcp/stdio\\.ts$",
      "apps/server/src/(backups|home|peers|serve)\\.ts$",
    ]),
  ],
  options: {
    exclude: { path: "^plugins/temporal(/|$)" },
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "browser", "types", "default"] },
  },
};
