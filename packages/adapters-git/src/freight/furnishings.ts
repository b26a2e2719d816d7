import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { type Furnishings, type Processes, refuse, type Repository, type Variables } from "@railyard/core";
import { expandPath, type Git, gitAt, readConfig } from "../git.ts";
import { sha256 } from "../plain-files.ts";

/** What decides who commits and what a commit holds. A signing key is a machine's own. */
const CARRIED = /^(user\.(name|email)|commit\.gpgsign|core\.(autocrlf|eol)|filter\..*|remote\..*\.url)$/;
const MOST_FILE_BYTES = 1024 * 1024;
const RUN_HOOKS = ["pre-commit", "prepare-commit-msg", "commit-msg", "post-commit", "pre-push"];
/** Beside the clone's own configuration, which is left to whoever runs the worker. */
const CONFIG = "railyard-config";
const SHALLOW = ".git/shallow";

const withoutLogin = (url: string) => url.replace(/^(https?:\/\/)[^/]*@/, "$1");

function fileAt(source: string, path: string): Furnishings["files"] {
  const stats = statSync(source, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MOST_FILE_BYTES) return [];
  return [{ path, data: readFileSync(source, "base64"), executable: (stats.mode & 0o100) !== 0 }];
}

function hooksBelow(folder: string, as: string, tracked: readonly string[] = []) {
  const isSent = (name: string) => !name.endsWith(".sample") && !tracked.includes(`${as}/${name}`);
  // Leaving one out would pass over it in silence.
  for (const hook of RUN_HOOKS.filter(isSent).map((name) => join(folder, name)))
    if (existsSync(hook) && statSync(hook).size > MOST_FILE_BYTES)
      throw refuse(
        "git_failed",
        `${hook} is too large to be sent to a worker. Make it a script that calls the program.`,
      );
  return (
    existsSync(folder) && statSync(folder).isDirectory()
      ? readdirSync(folder, { recursive: true, encoding: "utf8" })
      : []
  )
    .filter(isSent)
    .toSorted()
    .flatMap((name) => fileAt(join(folder, name), `${as}/${name}`));
}

/** Hooks in the checkout stay where they are named, and any others become the clone's usual ones. */
async function hooksAt(git: Git, checkout: string, hooks: string): Promise<Pick<Furnishings, "config" | "files">> {
  const folder = resolve(checkout, hooks);
  const inCheckout = relative(checkout, folder);
  // An empty path switches hooks off. Neither it nor "." asks for all that the checkout holds.
  if (inCheckout === "") return { config: [["core.hookspath", hooks && "."]], files: [] };
  if (isAbsolute(hooks) || inCheckout.startsWith("..")) return { config: [], files: hooksBelow(folder, ".git/hooks") };
  // Those that git tracks are the run's base's to give, whichever branch the checkout is on.
  const tracked = existsSync(folder) ? await git.list(["ls-files", "-z", "--", `:(literal)${inCheckout}`]) : [];
  return { config: [["core.hookspath", inCheckout]], files: hooksBelow(folder, inCheckout, tracked) };
}

export async function furnishingsOf(processes: Processes, env: Variables, { path, gitDir }: Repository) {
  const git = gitAt(processes, env, ["-C", existsSync(path) ? path : gitDir]);
  const all = await readConfig(git);
  const expanded = (given: string) => expandPath(given, env, gitDir);
  const config = [...all]
    .filter(([key]) => CARRIED.test(key))
    .map(([key, value]): [string, string] => [key, withoutLogin(value)]);

  const hooks = await hooksAt(git, path, expanded(all.get("core.hookspath") ?? join(gitDir, "hooks")));
  const personal = expanded(all.get("core.excludesfile") ?? `${env.XDG_CONFIG_HOME ?? "~/.config"}/git/ignore`);
  const ignored = [personal, join(gitDir, "info/exclude")].flatMap((file) => fileAt(file, ""));
  const excluded = ignored.map(({ data }) => `${Buffer.from(data, "base64").toString()}\n`).join("");
  return {
    objectFormat: all.get("extensions.objectformat") ?? "sha1",
    config: [...config, ...hooks.config],
    files: [
      ...hooks.files,
      ...["shallow", "info/attributes"].flatMap((name) => fileAt(join(gitDir, name), `.git/${name}`)),
      { path: ".git/info/exclude", data: Buffer.from(excluded).toString("base64"), executable: false },
    ],
  } satisfies Furnishings;
}

/** Nothing is touched unless something has changed, because runs that are at work watch the clone's configuration. */
export async function furnish(processes: Processes, env: Variables, { path, gitDir }: Repository, given: Furnishings) {
  const stamp = join(gitDir, "railyard-furnished");
  const hash = sha256(JSON.stringify(given));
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

  const list = join(gitDir, "railyard-files");
  const names = given.files.map(({ path: name }) => name).filter((name) => name !== SHALLOW);
  for (const name of existsSync(list) ? readFileSync(list, "utf8").split("\0") : [])
    if (name && !names.includes(name)) await rm(join(path, name), { force: true });
  await writeFile(list, names.join("\0"));
  for (const { path: name, data, executable } of given.files) {
    const file = join(path, name);
    // History that the clone never got stays cut off, also once the coordinator has it.
    const earlier = name === SHALLOW && existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(`${file}.new`, Buffer.concat([earlier, Buffer.from(data, "base64")]), {
      mode: executable ? 0o755 : 0o644,
    });
    await rename(`${file}.new`, file);
  }
  await writeFile(stamp, hash);
}
