import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import type { Furnishings, Processes, Repository, Variables } from "@railyard/core";
import { gitAt, readConfig } from "../git.ts";

/** What decides who commits and what a commit holds. A signing key is a machine's own. */
const CARRIED = /^(user\.(name|email)|commit\.gpgsign|core\.(autocrlf|eol)|filter\..*|remote\..*\.url)$/;
const MOST_FILE_BYTES = 1024 * 1024;
/** Beside the clone's own configuration, which is left to whoever runs the worker. */
const CONFIG = "railyard-config";

const withoutLogin = (url: string) => url.replace(/^(https?:\/\/)[^/]*@/, "$1");

function fileAt(source: string, path: string): Furnishings["files"] {
  const stats = statSync(source, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MOST_FILE_BYTES) return [];
  return [{ path, data: readFileSync(source, "base64"), executable: (stats.mode & 0o100) !== 0 }];
}

const filesBelow = (folder: string, as: string) =>
  (statSync(folder, { throwIfNoEntry: false })?.isDirectory()
    ? readdirSync(folder, { recursive: true, encoding: "utf8" })
    : []
  )
    .filter((name) => !name.endsWith(".sample"))
    .toSorted()
    .flatMap((name) => fileAt(join(folder, name), `${as}/${name}`));

export async function furnishingsOf(processes: Processes, env: Variables, { path, gitDir }: Repository) {
  const all = await readConfig(gitAt(processes, env, ["-C", existsSync(path) ? path : gitDir]));
  const expanded = (given: string) =>
    given.replace(/^~(?=\/)/, () => env.HOME ?? "~").replace(/^(\.\/)?\.git(?=\/)/, () => gitDir);
  const config = [...all]
    .filter(([key]) => CARRIED.test(key))
    .map(([key, value]): [string, string] => [key, withoutLogin(value)]);

  // Hooks in the checkout stay where they are named, and any others become the clone's usual ones.
  const hooks = expanded(all.get("core.hookspath") ?? join(gitDir, "hooks"));
  const inCheckout = isAbsolute(hooks) ? undefined : relative(path, resolve(path, hooks));
  const staysPut = inCheckout !== undefined && inCheckout !== "" && !inCheckout.startsWith("..");
  const personal = expanded(all.get("core.excludesfile") ?? `${env.XDG_CONFIG_HOME ?? "~/.config"}/git/ignore`);
  const ignored = [personal, join(gitDir, "info/exclude")].flatMap((file) => fileAt(file, ""));
  const excluded = ignored.map(({ data }) => `${Buffer.from(data, "base64").toString()}\n`).join("");
  return {
    objectFormat: all.get("extensions.objectformat") ?? "sha1",
    config: staysPut ? [...config, ["core.hookspath", inCheckout]] : config,
    files: [
      ...filesBelow(resolve(path, hooks), staysPut ? inCheckout : ".git/hooks"),
      ...["shallow", "info/attributes"].flatMap((name) => fileAt(join(gitDir, name), `.git/${name}`)),
      { path: ".git/info/exclude", data: Buffer.from(excluded).toString("base64"), executable: false },
    ],
  } satisfies Furnishings;
}

/** Nothing is touched unless something has changed, because runs that are at work watch the clone's configuration. */
export async function furnish(processes: Processes, env: Variables, { path, gitDir }: Repository, given: Furnishings) {
  const stamp = join(gitDir, "railyard-furnished");
  const hash = createHash("sha256").update(JSON.stringify(given)).digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  await mkdir(path, { recursive: true, mode: 0o700 });
  const git = gitAt(processes, env, ["-C", path]);
  if (!existsSync(stamp)) {
    await git.run([
      "init",
      "--quiet",
      "--template=",
      "--initial-branch=railyard-unused",
      `--object-format=${given.objectFormat}`,
    ]);
    await git.run(["config", "include.path", CONFIG]);
  }

  const fresh = join(gitDir, `${CONFIG}.new`);
  await writeFile(fresh, "");
  for (const [key, value] of given.config) await git.run(["config", "--file", fresh, "--", key, value]);
  await rename(fresh, join(gitDir, CONFIG));

  await rm(join(gitDir, "hooks"), { recursive: true, force: true });
  for (const { path: name, data, executable } of given.files) {
    const file = join(path, name);
    // History that the clone never got stays cut off, also once the coordinator has it.
    const earlier = name === ".git/shallow" && existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(`${file}.new`, Buffer.concat([earlier, Buffer.from(data, "base64")]), {
      mode: executable ? 0o755 : 0o644,
    });
    await rename(`${file}.new`, file);
  }
  await writeFile(stamp, hash);
}
