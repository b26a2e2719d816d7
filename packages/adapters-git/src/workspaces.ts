import type { Processes, Workspaces } from "@railyard/core";
import { takingTurns } from "./turns.ts";
import { commit } from "./worktree/commit.ts";
import { create, exists, remove } from "./worktree/create.ts";
import { enclose } from "./worktree/enclose.ts";
import { read, setAside, write } from "./worktree/files.ts";
import { guardFolder } from "./worktree/git-guard.ts";
import { keepLocal } from "./worktree/local-files.ts";
import { prePush } from "./worktree/pre-push.ts";
import { detach, release } from "./worktree/release.ts";
import { scopedFiles } from "./worktree/scoped-files.ts";
import { mend, watch } from "./worktree/shared-state.ts";
import { type Folders, siteOf } from "./worktree/site.ts";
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
        diff: (from, tree, excluded, below) => diff(site, from, tree, excluded, below),
        snapshot: (name, tree) => snapshot(site, name, tree),
        restore: (tree) => restore(site, tree),
        keepLocal: (paths) => keepLocal(site, paths),
        enclose: (base, access) => enclose(site, base, access),
        watch: (options) => watch(site, options),
        mend: () => mend(site),
        commit: (request) => commit(site, request),
        prePush: (request) => prePush(site, request),
        detach: () => detach(site),
        release: (request) => release(site, request),
        setAside: (paths, folder) => setAside(site, paths, folder),
        scoped: scopedFiles(site),
        read: (path) => read(site, path),
        write: (path, content) => write(site, path, content),
      };
    },
  };
}
