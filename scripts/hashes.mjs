import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

const entries = (folder, options) =>
  existsSync(join(root, folder)) ? readdirSync(join(root, folder), options).map((name) => join(folder, name)) : [];

/** It is outside the workspace and the bundle. */
export const TEMPORAL_PLUGIN = "plugins/temporal";

const packages = ["packages", "plugins", "apps"]
  .flatMap((group) => entries(group))
  .filter((dir) => dir !== TEMPORAL_PLUGIN);

function hashOf(files) {
  const hash = createHash("sha256");
  for (const file of files.toSorted().filter((name) => existsSync(join(root, name))))
    hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  return hash.digest("hex").slice(0, 12);
}

const manifests = [
  "pnpm-lock.yaml",
  "pnpm-workspace.yaml",
  ...[".", ...packages].map((dir) => join(dir, "package.json")),
];

export const dependencyHash = () => hashOf(manifests);

export const sourceHash = () =>
  hashOf([
    ...manifests,
    "tsdown.config.mjs",
    "tsconfig.public.json",
    "scripts/notices.mjs",
    "scripts/routes-only.mjs",
    "packages/ui/index.html",
    "packages/ui/vite.config.mjs",
    ...entries("packages/ui/public"),
    ...packages
      .flatMap((dir) => entries(join(dir, "src"), { recursive: true }))
      .filter((file) => /(?<!\.test)\.(tsx?|css)$/.test(file)),
  ]);

export const temporalPluginHash = () =>
  hashOf([
    ...["package-lock.json", "package.json", "tsconfig.build.json", "bundle-workflow.mjs"].map((name) =>
      join(TEMPORAL_PLUGIN, name),
    ),
    ...entries(join(TEMPORAL_PLUGIN, "src")),
  ]);
