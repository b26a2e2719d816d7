import { constants, existsSync } from "node:fs";
import { access, copyFile, link, mkdir, readdir, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import {
  type Founding,
  isRefusal,
  messageOf,
  type Processes,
  refuse,
  type Variables,
  takingTurns,
} from "@railyard/core";
import { gitAt } from "./git.ts";
import { push } from "./remotes.ts";
import { makeCommit } from "./signing.ts";

/** In a repository's configuration, it says which blueprint made it. */
const MARK = "railyard.blueprint";

const stageName = (mark: string) => `.railyard-${mark}`;
const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

/** Rejects unless the part of it that exists is a folder that can be written. */
async function resolved(path: string): Promise<string> {
  if (!existsSync(path)) return join(await resolved(dirname(path)), basename(path));
  if (!(await stat(path)).isDirectory()) throw new Error(`${path} is a file`);
  await access(path, constants.W_OK);
  return realpath(path);
}

const explaining = <Value>(folder: string, work: Promise<Value>) =>
  work.catch((error: unknown) => {
    if (isRefusal(error)) throw error;
    throw refuse("folder_unusable", `${folder} cannot be used: ${messageOf(error)}. Choose another folder.`);
  });

/** The file appears whole or not at all, where the file system has hard links. One that is there already stays. */
const placeFile = (from: string, to: string) =>
  link(from, to)
    .catch(() => copyFile(from, to, constants.COPYFILE_EXCL))
    .catch((error: unknown) => (codeOf(error) === "EEXIST" ? undefined : Promise.reject(error as Error)));

type Request = Omit<Parameters<Founding["found"]>[0], "signingTimeoutMs"> & { signingTimeoutMs?: number };

/**
 * A repository is made in a hidden folder inside its own, and its `.git` is then moved up in one step. So the folder may be
 * a shell's current one, and after a crash it holds either nothing of worth or a whole repository.
 */
export function founding(processes: Processes, blankFolder: string): Founding {
  const inTurn = takingTurns();

  const isOurs = async (folder: string, mark: string, env: Variables) =>
    (await gitAt(processes, env, []).ask(["config", "--file", join(folder, ".git/config"), "--get", MARK])) === mark;

  async function requireEmpty(folder: string, mark: string) {
    const other = existsSync(folder) && (await readdir(folder)).find((name) => name !== stageName(mark));
    if (other)
      throw refuse("folder_unusable", `${folder} is not empty: it holds ${other}. Choose a new or empty folder.`);
  }

  async function stageIn(stage: string, { mark, files, signingTimeoutMs }: Request, env: Variables) {
    await rm(stage, { recursive: true, force: true });
    await mkdir(stage, { recursive: true });
    for (const [name, content] of Object.entries(files)) await writeFile(join(stage, name), content);
    const git = gitAt(processes, env, ["-C", stage]);
    await git.run(["init", "--quiet", "--initial-branch=main"]);
    await git.run(["config", MARK, mark]);
    await git.run(["add", "--force", "."]);
    const tree = await git.run(["write-tree"]);
    const commit = await makeCommit(git, env, { tree, parents: [], message: "Add the blueprint\n", signingTimeoutMs });
    await git.run(["update-ref", "refs/heads/main", commit]);
  }

  async function make(request: Request, env: Variables) {
    const { folder, mark, files } = request;
    const stage = join(folder, stageName(mark));
    if (!(await isOurs(folder, mark, env))) {
      await requireEmpty(folder, mark);
      await stageIn(stage, request, env)
        .then(() => requireEmpty(folder, mark))
        .catch(async (error: unknown) => {
          if (isRefusal(error)) await rm(stage, { recursive: true, force: true });
          throw error;
        });
      await rename(join(stage, ".git"), join(folder, ".git"));
    }
    if (existsSync(stage)) {
      for (const name of Object.keys(files))
        if (existsSync(join(stage, name))) await placeFile(join(stage, name), join(folder, name));
      await rm(stage, { recursive: true });
      await gitAt(processes, env, ["-C", folder]).ask(["update-index", "-q", "--refresh"]);
    }
    const path = await realpath(folder);
    return { path, gitDir: join(path, ".git") };
  }

  const found = (request: Request, env: Variables) =>
    explaining(
      request.folder,
      inTurn(request.folder, () => make(request, env)),
    );

  return {
    found,
    blank: (env) => found({ folder: blankFolder, mark: "blank", files: {} }, env),

    async vacancy(folder, mark, env) {
      if (!isAbsolute(folder)) throw refuse("folder_unusable", `"${folder}" is not an absolute path. Give one.`);
      const path = await explaining(folder, resolved(resolve(folder)));
      if (!(await isOurs(path, mark, env))) await explaining(path, requireEmpty(path, mark));
      return path;
    },

    async publish({ path }, url, env, signal) {
      const git = gitAt(processes, env, ["-C", path]);
      const origin = await git.ask(["config", "--get", "remote.origin.url"]);
      if (origin !== undefined && origin !== url)
        throw refuse("git_failed", `${path} already has another origin. Push to ${url} yourself.`);
      const commit = await git.run(["rev-parse", "--verify", "refs/heads/main"]);
      await push(processes, env, path, {
        remote: url,
        branch: "main",
        commit,
        worktree: null,
        replaces: null,
        hookHasRun: false,
        signal,
      });
      // With its address, which comes last, deliveries go to the forge.
      const config = {
        "branch.main.remote": "origin",
        "branch.main.merge": "refs/heads/main",
        "remote.origin.fetch": "+refs/heads/*:refs/remotes/origin/*",
        "remote.origin.url": url,
      };
      await git.run(["update-ref", "refs/remotes/origin/main", commit]);
      for (const [key, value] of Object.entries(config)) await git.run(["config", key, value]);
    },
  };
}
