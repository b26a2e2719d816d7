import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { it } from "vitest";
import { exec } from "../support/installer.ts";
import { scratch } from "../support/scratch.ts";
import { report } from "./measure.ts";

it("the installed size", () => {
  const { root, at } = scratch();
  at(root).write({ "package.json": "{}" });
  exec(fileURLToPath(new URL("../..", import.meta.url)), "npm", "pack", "--pack-destination", root);
  const tarball = readdirSync(root).find((name) => name.endsWith(".tgz"));
  exec(root, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", join(root, tarball));
  const megabytes = (...flags) => Number.parseInt(exec(root, "du", "-s", "-B1", ...flags, "node_modules")) / 1e6;
  report("Installed, with all dependencies: its files", megabytes("--apparent-size"), "MB", { atMost: 50 });
  report("Installed, with all dependencies: on the disk", megabytes(), "MB");
});
