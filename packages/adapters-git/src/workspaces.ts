import {
  idAt,
  type Processes,
  takingTurns,
  type Variables,
  type Workspace,
  type WorkspaceRef,
  type Workspaces,
} from "@railyard/core";
import { commitContents } from "./commit-contents.ts";
import { jointWorkspace } from "./joint/workspace.ts";
import { merge } from "./merge.ts";
import { keepReceipt } from "./receipts.ts";
import { remembering } from "./remembering.ts";
import { sharing } from "./sharing.ts";
import { adopt, commit } from "./worktree/commit.ts";
import { create, exists, remove } from "./worktree/create.ts";
import { enclose } from "./worktree/enclose.ts";
import { describe, lend, read, setAside, write } from "./worktree/files.ts";
import { guardFolder } from "./worktree/git-guard.ts";
import { impurities } from "./worktree/impurities.ts";
import { keepLocal, localSettings } from "./worktree/local-files.ts";
import { draft, filesIn, readFiles } from "./worktree/objects.ts";
import { prePush } from "./worktree/pre-push.ts";
import { detach, release } from "./worktree/release.ts";
import { scopedFiles } from "./worktree/scoped-files.ts";
import { mend, watch } from "./worktree/shared-state.ts";
import { type Common, type Folders, scratchOf, type Site, siteOf, type SiteRef } from "./worktree/site.ts";
import { changes, diff, inspect, restore, snapshot } from "./worktree/tree.ts";

export function gitWorkspaces({ processes, folders }: { processes: Processes; folders: Folders }): Workspaces {
  const common: Common = { processes, folders, inTurn: takingTurns(), shareCheckout: sharing() };
  function open(ref: WorkspaceRef, env: Variables): Workspace {
    const siteAt = (at: SiteRef) => siteOf(common, at, env);
    const [first, ...rest] = (ref.members ?? []).map(({ repository, onBranch }, index, all) => {
      const site = siteAt({
        id: ref.id,
        repository,
        baseCommit: idAt(ref.baseCommit, index),
        branch: onBranch ? ref.branch : null,
        folder: repository.name,
        nextFolder: all[index + 1]?.repository.name,
      });
      return { name: repository.name, site, workspace: workspaceAt(site), own: (id: string) => idAt(id, index) };
    });
    const whole = siteAt(ref);
    return first ? jointWorkspace(ref, whole, [first, ...rest], (other) => open(other, env)) : workspaceAt(whole);
  }
  return { open };
}

function workspaceAt(site: Site): Workspace {
  const filesOf = remembering((tree: string) => filesIn(site, tree));
  const between = remembering((from: string, to: string) => changes(site, from, to));
  return {
    path: site.path,
    tempFolder: site.tempFolder,
    guardFolder: guardFolder(site),
    members: [],
    exists: async () => exists(site),
    create: (options) => create(site, options),
    scratch: (at) => workspaceAt(scratchOf(site, at)),
    remove: () => remove(site),
    inspect: () => inspect(site),
    changes: async (from, to) => [...(await between(from, to))],
    impurities: async (tree) => impurities(site, await filesOf(tree)),
    treeOf: (at) => site.git.run(["rev-parse", "--verify", `${at}^{tree}`]),
    filesIn: filesOf,
    readFiles: (objects) => readFiles(site, objects),
    draft: (start, some, parent) => draft(site, start, some, parent),
    merge: (ours, theirs) => merge(site.git, ours, theirs),
    keepReceipt: (tree, text) => keepReceipt(site.git, tree, text),
    diff: (from, tree, excluded, below) => diff(site, from, tree, excluded, below),
    snapshot: (name, tree) => snapshot(site, name, tree),
    restore: (tree) => restore(site, tree),
    keepLocal: (paths) => keepLocal(site, paths),
    localSettings: async () => localSettings(site),
    contents: commitContents(site.git),
    enclose: (base, access) => enclose(site, base, access),
    watch: (options) => watch(site, options),
    mend: () => mend(site),
    commit: (request) => commit(site, request),
    adopt: (at) => adopt(site, at),
    prePush: (request) => prePush(site, request),
    detach: () => detach(site),
    release: (request) => release(site, request),
    setAside: (paths, folder) => setAside(site, paths, folder),
    lend: (files) => lend(site, files),
    scoped: scopedFiles(site),
    describe: async (path) => describe(site, path),
    read: (path) => read(site, path),
    write: (path, content) => write(site, path, content),
  };
}
