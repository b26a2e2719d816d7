import { existsSync, statSync } from "node:fs";
import { mkdir, readdir, rename, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { type Files, type Hold, PACK, type Processes, refuse, type Variables } from "@railyard/core";
import { asLines, explain, type Git, linesOf } from "../git.ts";
import { largeFilesAt } from "./large-files.ts";

/** A smaller pack is taken apart, as a fetch would do, so that a repository does not gain one for each step. */
const KEPT_WHOLE_BYTES = 1024 * 1024;
/** A crate that is this old belongs to a haul whose other end has gone. */
const ABANDONED_MS = 24 * 60 * 60 * 1000;

interface Place {
  git: Git;
  processes: Processes;
  files: Files;
  env: Variables;
  gitDir: string;
  /** The folder for those on their way, in either direction. */
  crates: string;
}

export function holdAt({ git, processes, files, env, gitDir, crates }: Place): Hold {
  const large = largeFilesAt(git, gitDir);
  const discard = ({ crate }: { crate: string }) => rm(join(crates, crate), { recursive: true, force: true });

  /** A pack is too large for memory, so a shell connects git to its file. */
  async function through(redirection: "<" | ">", file: string, command: string[], stdin?: string) {
    const args = ["-c", `exec git "$@" ${redirection}"$0"`, file, `--git-dir=${gitDir}`, ...command];
    const { exitCode, stderr } = await processes.capture({
      command: "/bin/sh",
      args,
      cwd: "/",
      env,
      stdin,
      selfContained: true,
    });
    if (exitCode !== 0) throw refuse("git_failed", `git ${command[0]} failed: ${explain(stderr)}`);
  }

  async function discardAbandoned() {
    for (const crate of await readdir(crates)) {
      const changedMs = statSync(join(crates, crate), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - changedMs > ABANDONED_MS) await discard({ crate });
    }
  }

  /** Whole or not at all. */
  async function writePack(file: string, want: string[], have: string[]) {
    // Git leaves a commit's files out only of its descendants, and a tree that is wanted by itself is none.
    const held = asLines(have.flatMap((id) => [id, `${id}^{tree}`]));
    const known = held && (await git.run(["cat-file", "--batch-check=%(objectname)"], { stdin: held }));
    const stdin = asLines([...want, ...linesOf(known).flatMap((line) => (line.includes(" ") ? [] : `^${line}`))]);
    await through(">", `${file}.new`, ["pack-objects", "--revs", "--stdout", "--delta-base-offset", "--quiet"], stdin);
    await rename(`${file}.new`, file);
  }

  const takeIn = async (pack: string) =>
    through(
      "<",
      pack,
      (await stat(pack)).size < KEPT_WHOLE_BYTES ? ["unpack-objects", "-q"] : ["index-pack", "--stdin"],
    );

  return {
    discard,
    lacks: ({ largeFiles }) => large.lacks(largeFiles),

    async pack({ crate, want, have }) {
      const folder = join(crates, crate);
      await mkdir(folder, { recursive: true, mode: 0o700 });
      try {
        await discardAbandoned();
        if (!existsSync(join(folder, PACK))) await writePack(join(folder, PACK), want, have);
        return await large.usedBy(want);
      } catch (error) {
        await discard({ crate });
        throw error;
      }
    },

    async read({ crate, name, offset }) {
      const piece = await files.read(name === PACK ? join(crates, crate, PACK) : await large.pathOf(name), offset);
      if (piece) return piece;
      throw refuse("git_failed", `${name} went away while it was being sent.`);
    },

    write: ({ crate, name, offset, data }) => files.write(join(crates, crate, name), offset, data),

    async unpack({ crate, want, refs }) {
      const folder = join(crates, crate);
      try {
        for (const name of existsSync(folder) ? await readdir(folder) : [])
          await (name === PACK ? takeIn(join(folder, name)) : large.takeIn(name, join(folder, name)));
      } finally {
        await discard({ crate });
      }
      const stdin = asLines([...want, ...Object.values(refs)]);
      await git.run(["rev-list", "--objects", "--quiet", "--stdin", "--not", "--all"], { stdin });
      const updates = Object.entries(refs).map(([ref, id]) => `update ${ref} ${id}`);
      if (updates.length > 0) await git.run(["update-ref", "--stdin"], { stdin: asLines(updates) });
    },
  };
}
