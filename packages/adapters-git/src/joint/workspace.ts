import { join } from "node:path";
import { type Change, type Confinement, joinIds, type Workspace, type WorkspaceRef } from "@railyard/core";
import { unmake } from "../worktree/create.ts";
import { lend, setAside } from "../worktree/files.ts";
import type { Site } from "../worktree/site.ts";
import { snapshot } from "../worktree/tree.ts";
import { commitAll } from "./commit.ts";
import { inOrder, type Member, pathsIn, routerFor, under } from "./members.ts";
import { releaseAll, removeRoot, strayBlockers, straysIn } from "./root.ts";

const LISTS = ["hidden", "readable", "writable", "sealed", "sockets"] as const;

/**
 * Several worktrees side by side in one folder, as one workspace. Its paths begin with a member's name, and its commits and
 * trees are joint ids.
 */
export function jointWorkspace(
  ref: WorkspaceRef,
  root: Site,
  members: readonly [Member, ...Member[]],
  reopen: (ref: WorkspaceRef) => Workspace,
): Workspace {
  const [{ workspace: first }] = members;
  const each = <Value>(work: (member: Member) => Promise<Value>) => inOrder(members, work);
  const all = async (work: (member: Member) => Promise<unknown>) => {
    await each(work);
  };
  const joined = async (work: (member: Member) => Promise<string>) => joinIds(await each(work));
  const gathered = async <Item extends { path: string }>(work: (member: Member) => Promise<Item[]>) =>
    (await each(async (member) => (await work(member)).map((item) => under(member, item)))).flat();
  const { find, route } = routerFor(members);
  // Each repository's delivery tidies up on its own.
  const alone = <Value>(work: () => Promise<Value>) => root.inTurn(`joint ${root.id}`, work);
  const scratch = (baseCommit: string) => reopen({ ...ref, id: `${ref.id}_fresh`, baseCommit, branch: null });
  const changesIn = (member: Member, changes: readonly Change[]) =>
    changes.flatMap((change) => pathsIn(member, [change.path]).map((path) => ({ ...change, path })));

  return {
    path: root.path,
    tempFolder: first.tempFolder,
    guardFolder: first.guardFolder,
    members: members.map(({ workspace }) => workspace),
    contents: first.contents,
    exists: async () => (await each(({ workspace }) => workspace.exists())).every(Boolean),
    async create(options) {
      const made: Site[] = [];
      try {
        const warnings = await each(({ workspace, site }) => workspace.create(options).finally(() => made.push(site)));
        return warnings.flat();
      } catch (error) {
        for (const site of made) await unmake(site);
        await removeRoot(root);
        throw error;
      }
    },
    scratch,
    async remove() {
      await all(({ workspace }) => workspace.remove());
      await removeRoot(root);
    },
    detach: () => alone(() => all(({ workspace }) => workspace.detach())),
    release: (request) =>
      alone(async () => {
        await scratch(ref.baseCommit).remove();
        return releaseAll(root, members, request);
      }),

    async inspect() {
      const seen = await each(async (member) => ({ member, ...(await member.workspace.inspect()) }));
      const blockers = seen.flatMap(({ member, blockers: own }) =>
        own.map((one) => ({ ...under(member, one), message: `In ${member.name}: ${one.message}` })),
      );
      return {
        tree: joinIds(seen.map(({ tree }) => tree)),
        blockers: [...blockers, ...strayBlockers(root, members)],
        editedLocalFiles: seen.flatMap(({ member, editedLocalFiles }) =>
          editedLocalFiles.map((path) => `${member.name}/${path}`),
        ),
      };
    },
    changes: (from, to) => gathered(({ workspace, own }) => workspace.changes(own(from), own(to))),
    impurities: async (tree) => [
      ...straysIn(root, members).map((path) => ({ kind: "untracked" as const, path })),
      ...(await gathered(({ workspace, own }) => workspace.impurities(own(tree)))),
    ],
    treeOf: (commit) => joined(({ workspace, own }) => workspace.treeOf(own(commit))),
    async filesIn(tree) {
      const lists = await each(async ({ workspace, own, name }) =>
        [...(await workspace.filesIn(own(tree)))].map(([path, file]) => [`${name}/${path}`, file] as const),
      );
      return new Map(lists.flat());
    },
    readFiles: async (objects) =>
      new Map((await each(async ({ workspace }) => [...(await workspace.readFiles(objects))])).flat()),
    async draft(start, changes, parent) {
      const drafts = await each((member) =>
        member.workspace.draft(member.own(start), changesIn(member, changes), member.own(parent)),
      );
      return { commit: joinIds(drafts.map(({ commit }) => commit)), tree: joinIds(drafts.map(({ tree }) => tree)) };
    },
    async merge(ours, theirs) {
      const merges = await each(async ({ workspace, own, name }) => {
        const { tree, conflicts } = await workspace.merge(own(ours), own(theirs));
        return { tree, conflicts: conflicts.map((path) => `${name}/${path}`) };
      });
      return { tree: joinIds(merges.map(({ tree }) => tree)), conflicts: merges.flatMap(({ conflicts }) => conflicts) };
    },
    async diff(from, tree, excluded, below) {
      const only = below === undefined ? undefined : route(below);
      const patches = await each(async (member) =>
        only && only.member !== member
          ? ""
          : member.workspace.diff(
              member.own(from),
              member.own(tree),
              pathsIn(member, excluded),
              only?.path || undefined,
            ),
      );
      return patches.filter(Boolean).join("\n");
    },
    async snapshot(name, tree) {
      // The ref has one name in all repositories.
      const tag = members.map(({ own }) => own(tree).slice(0, 7)).join("-");
      const [saved = ""] = await each(({ site, own }) => snapshot(site, name, own(tree), tag));
      return saved;
    },
    restore: (tree) => all(({ workspace, own }) => workspace.restore(own(tree))),
    keepLocal: (paths) => all((member) => member.workspace.keepLocal(pathsIn(member, paths))),
    localSettings: () => gathered(({ workspace }) => workspace.localSettings()),
    async setAside(paths, folder) {
      await all((member) => member.workspace.setAside(pathsIn(member, paths), join(folder, member.name)));
      await setAside(
        root,
        paths.filter((path) => !find(path)),
        folder,
      );
    },
    lend: (files) => lend(root, files),
    scoped: {
      async list(given) {
        if (given === "") return members.map(({ name }) => ({ path: name, type: "folder" as const }));
        const { member, path } = route(given);
        return (await member.workspace.scoped.list(path)).map((entry) => under(member, entry));
      },
      async read(given) {
        const { member, path } = route(given);
        return member.workspace.scoped.read(path);
      },
      async replace(given, hash, text) {
        const { member, path } = route(given);
        await member.workspace.scoped.replace(path, hash, text);
      },
    },
    async describe(given) {
      const found = find(given);
      return found ? found.member.workspace.describe(found.path) : null;
    },
    async read(given) {
      const found = find(given);
      return found ? found.member.workspace.read(found.path) : null;
    },
    async write(given, content) {
      const { member, path } = route(given);
      await member.workspace.write(path, content);
    },

    watch: (options) => all(({ workspace }) => workspace.watch(options)),
    async mend() {
      const mended = await each(async ({ workspace, name }) => {
        const { warnings, problem } = await workspace.mend();
        const named = <One extends { message: string }>(one: One) => ({
          ...one,
          message: `In ${name}: ${one.message}`,
        });
        return { warnings: warnings.map(named), problem: problem && named(problem) };
      });
      return {
        warnings: mended.flatMap(({ warnings }) => warnings),
        problem: mended.find(({ problem }) => problem)?.problem ?? null,
      };
    },
    async enclose(base, access) {
      const rules = await each(({ workspace }) => workspace.enclose(base, access));
      const whole: Confinement = { ...base, standIns: [...new Set(rules.flatMap(({ standIns }) => standIns))] };
      for (const list of LISTS) whole[list] = [...new Set(rules.flatMap((one) => one[list]))];
      return { ...whole, readable: [...whole.readable, root.path] };
    },
    commit: (request) => commitAll(members, request),
    adopt: (commit) => all(({ workspace, own }) => workspace.adopt(own(commit))),
    keepReceipt: (tree, text) => all(({ workspace, own }) => workspace.keepReceipt(own(tree), text)),
    prePush: (request) => first.prePush(request),
  };
}
