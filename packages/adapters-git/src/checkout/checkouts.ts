import { type Dirent, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { setImmediate as yieldTurn } from "node:timers/promises";
import { type Checkouts, type FolderEntry, isRefusal, type Processes, refuse } from "@railyard/core";
import { gitAt } from "../git.ts";
import { changesBetween, earlierNames, patchOf } from "./changes.ts";
import { filesBelow, isRepository, readable } from "./files.ts";
import { allPaths, ignoredAmong, pathsHolding } from "./finding.ts";

function typeOf(folder: string, entry: Dirent): FolderEntry["type"] | undefined {
  if (entry.isDirectory()) return isRepository(join(folder, entry.name)) ? "repository" : "folder";
  return entry.isSymbolicLink() ? "link" : entry.isFile() ? "file" : undefined;
}

function unlessRefused<Value>(work: () => Value) {
  try {
    return work();
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}

export const gitCheckouts = ({ processes, dataFolder }: { processes: Processes; dataFolder: string }): Checkouts => ({
  open({ path: root }, env) {
    const files = filesBelow(root, dataFolder);

    function git() {
      if (!isRepository(root)) throw refuse("not_a_repository", `The checkout at ${root} is gone. Put it back.`);
      return gitAt(processes, env, ["-C", root]);
    }

    async function admit(path: string) {
      const here = git();
      const found = files.locate(path);
      if (path !== "" && (await ignoredAmong(here, path, [path])).has(path))
        throw refuse("file_withheld", `Git ignores ${path}, so Railyard does not show it. Open it in your own editor.`);
      return found;
    }

    return {
      async list(folder) {
        const { file, stats } = await admit(folder);
        if (!stats.isDirectory()) throw refuse("invalid_path", `${folder} is no folder. Read it instead.`);
        const entries = readable(folder, () => readdirSync(file, { withFileTypes: true })).flatMap((entry) => {
          const type = typeOf(file, entry);
          const isShown = type && (type === "file" || !files.isData(join(file, entry.name)));
          return isShown ? { path: posix.join(folder, entry.name), type } : [];
        });
        const ignored = await ignoredAmong(
          git(),
          folder,
          entries.map(({ path }) => path),
        );
        return entries.filter(({ path }) => !ignored.has(path));
      },
      paths: async (signal) => allPaths(git(), signal),
      holding: async (text, matchCase, signal) => pathsHolding(git(), text, matchCase, signal),
      isFile: (path) => unlessRefused(() => files.locate(path).stats.isFile()) ?? false,
      async peek(path) {
        await yieldTurn();
        return unlessRefused(() => files.read(path).text) ?? null;
      },
      async read(path) {
        await admit(path);
        return files.read(path);
      },
      async replace(path, expectedHash, edit) {
        await admit(path);
        return files.replace(path, expectedHash, edit);
      },
      changes: async (from, to) => changesBetween(git(), from, to),
      patch: async (from, to, paths) => patchOf(git(), from, to, paths),
      earlierNames: async (path, signal) => earlierNames(git(), path, signal),
    };
  },
});
