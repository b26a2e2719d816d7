import { existsSync, readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { type Blocker, LENT_FOLDER, listSome, type Release, type Workspace } from "@railyard/core";
import { setAside } from "../worktree/files.ts";
import type { Site } from "../worktree/site.ts";
import { inOrder, type Member } from "./members.ts";

/** What lies beside the worktrees, where no commit can hold it. */
export const straysIn = (root: Site, members: readonly Member[]) =>
  (existsSync(root.path) ? readdirSync(root.path) : []).filter(
    (entry) => entry !== LENT_FOLDER && !members.some(({ name }) => name === entry),
  );

/** Hidden ones are most likely an agent's own housekeeping. They only call for a fresh checkout. */
export const strayBlockers = (root: Site, members: readonly Member[]) =>
  straysIn(root, members)
    .filter((path) => !path.startsWith("."))
    .map((path): Blocker => {
      const message = `${path} is in none of the repositories. Move it into ${members.map(({ name }) => `${name}/`).join(" or ")}, or remove it.`;
      return { code: "outside_repositories", path, message, untracked: true };
    });

export async function removeRoot({ path, stateFolder, tempFolder }: Site) {
  for (const folder of [path, stateFolder, tempFolder])
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** Each worktree goes or stays for its own reasons, and the folder goes with the last. */
export async function releaseAll(
  root: Site,
  members: readonly Member[],
  { tree, folder, force }: Parameters<Workspace["release"]>[0],
): Promise<Release> {
  const releases = await inOrder(members, async ({ workspace, own, name }) => ({
    name,
    ...(await workspace.release({ tree: tree && own(tree), folder: folder && join(folder, name), force })),
  }));
  const reasons = releases.flatMap(({ name, removed, reason }) => (removed ? [] : `in ${name}, ${reason}`));
  const strays = reasons.length === 0 && folder !== null ? straysIn(root, members) : [];
  if (folder !== null) await setAside(root, strays, folder);
  if (reasons.length === 0) await removeRoot(root);
  return {
    removed: reasons.length === 0,
    reason: listSome(reasons) || null,
    refs: releases.flatMap(({ name, refs }) => refs.map((ref) => `${ref} of ${name}`)),
    keptFiles: strays.length > 0 || releases.some(({ keptFiles }) => keptFiles),
    trimmed: releases.flatMap(({ name, trimmed }) => trimmed.map((path) => `${name}/${path}`)),
  };
}
