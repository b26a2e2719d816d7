import { existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function ownPackage() {
  for (let folder = dirname(fileURLToPath(import.meta.url)); folder !== dirname(folder); folder = dirname(folder))
    if (existsSync(join(folder, "dist/plugin.mjs"))) return folder;
  throw new Error("Railyard's own package, with dist/plugin.mjs, was not found");
}

/** Lets code below a folder import this very Railyard and its zod, which plugins name as peers. */
export function linkPeers(folder: string) {
  const zod = dirname(createRequire(import.meta.url).resolve("zod/package.json"));
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  for (const [name, target] of Object.entries({ railyard: ownPackage(), zod })) {
    rmSync(join(folder, "node_modules", name), { force: true });
    symlinkSync(target, join(folder, "node_modules", name));
  }
}
