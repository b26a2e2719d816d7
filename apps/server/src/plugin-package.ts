import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { clipStart, commonVariables, pickVariables, type Processes, type Variables } from "@railyard/core";
import type { Plugin } from "@railyard/kernel/plugin";
import { z } from "zod";

const INSTALL_TIMEOUT_MS = 300_000;

/** A folder is copied and not linked, so that nothing which edits it changes the running plugin. Peers are the host's. */
const INSTALL =
  "install --install-links --ignore-scripts --legacy-peer-deps --omit=dev --no-audit --no-fund --no-update-notifier";

const manifestSchema = z.object({ dependencies: z.record(z.string(), z.string()) });

/** Has npm put a package into an empty folder. Gives the package's name. */
export async function installPackage(
  processes: Processes,
  folder: string,
  { source, env, signal }: { source: string; env: Variables; signal: AbortSignal },
) {
  const found = source.startsWith("/") ? (statSync(source, { throwIfNoEntry: false }) ?? null) : undefined;
  if (found === null) throw new Error("there is no such file or folder");
  if (found?.isDirectory() && !existsSync(join(source, "package.json")))
    throw new Error("the folder has no package.json");
  writeFileSync(join(folder, "package.json"), '{ "private": true }');
  const { exitCode, timedOut, stderr } = await processes.capture({
    command: "npm",
    args: [...INSTALL.split(" "), "--prefix", folder, "--", source],
    cwd: folder,
    env: pickVariables(env, [...commonVariables, "NPM_*", "npm_config_*"]),
    timeoutMs: INSTALL_TIMEOUT_MS,
    signal,
  });
  if (exitCode === 127) throw new Error("npm, which installs plugins, is not on the PATH");
  if (exitCode !== 0)
    throw new Error(timedOut ? "npm took more than five minutes" : `npm says: ${clipStart(stderr.trim(), 1500)}`);
  const [name = ""] = Object.keys(
    manifestSchema.parse(JSON.parse(readFileSync(join(folder, "package.json"), "utf8"))).dependencies,
  );
  // Node then finds the package's entry by its own rules.
  writeFileSync(join(folder, "entry.mjs"), `export * as loaded from ${JSON.stringify(name)};\n`);
  return name;
}

export async function loadPackage(folder: string) {
  const { loaded } = (await import(pathToFileURL(join(folder, "entry.mjs")).href)) as { loaded: { default?: Plugin } };
  if (!loaded.default) throw new Error("its package has no default export, which must be the plugin");
  return loaded.default;
}
