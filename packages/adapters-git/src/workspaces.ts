import { lstatSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Processes, Workspaces } from "@railyard/core";
import { takingTurns } from "./turns.ts";
import { commit } from "./worktree/commit.ts";
import { create, exists, remove } from "./worktree/create.ts";
import { guardFolder } from "./worktree/git-guard.ts";
import { keepLocal } from "./worktree/local-files.ts";
import { mend, watch } from "./worktree/shared-state.ts";
import { type Folders, inside, siteOf } from "./worktree/site.ts";
import { changes, diff, inspect, restore, snapshot } from "./worktree/tree.ts";

export function gitWorkspaces({ processes, folders }: { processes: Processes; folders: Folders }): Workspaces {
  const inTurn = takingTurns();
  return {
    open(ref, env) {
      const site = siteOf(processes, folders, inTurn, ref, env);
      return {
        path: site.path,
        tempFolder: site.tempFolder,
        guardFolder: guardFolder(site),
        exists: async () => exists(site),
        create: (options) => create(site, options),
        remove: () => remove(site),
        inspect: () => inspect(site),
        changes: (from, to) => changes(site, from, to),
        diff: (tree, excluded) => diff(site, tree, excluded),
        snapshot: (name, tree) => snapshot(site, name, tree),
        restore: (tree) => restore(site, tree),
        keepLocal: (paths) => keepLocal(site, paths),
        watch: () => watch(site),
        mend: () => mend(site),
        commit: (request) => commit(site, request),

        async setAside(paths, folder) {
          for (const path of paths) {
            if (!lstatSync(inside(site, path), { throwIfNoEntry: false })) continue;
            await mkdir(dirname(join(folder, path)), { recursive: true });
            await rename(inside(site, path), join(folder, path));
          }
        },

        read: async (path) => readFile(inside(site, path), "utf8").catch(() => null),

        async write(path, content) {
          const file = inside(site, path);
          await rm(file, { recursive: true, force: true });
          if (content === null) return;
          await mkdir(dirname(file), { recursive: true });
          await writeFile(file, content);
        },
      };
    },
  };
}
