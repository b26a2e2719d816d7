import { existsSync } from "node:fs";
import { listSome, type Release, type Workspace } from "@railyard/core";
import { commitAt } from "../remotes.ts";
import { exists, remove } from "./create.ts";
import { setAside } from "./files.ts";
import { commitsMadeByHand } from "./reflog.ts";
import { ignoredWork } from "./ignored-files.ts";
import type { Site } from "./site.ts";
import { inspect, snapshot } from "./tree.ts";

export async function detach(site: Site) {
  if (exists(site) && (await site.git.ask(["symbolic-ref", "--quiet", "HEAD"])) === `refs/heads/${site.branch}`)
    await site.git.run(["update-ref", "--no-deref", "-m", "railyard: let go of the branch", "HEAD", "HEAD"]);
}

/** Commits that would go with the worktree's HEAD and its reflog, because no ref holds them. */
async function pinLooseCommits(site: Site) {
  const refs: string[] = [];
  const head = await commitAt(site.git, "HEAD");
  for (const commit of new Set([head ?? [], ...commitsMadeByHand(site)].flat())) {
    if (
      await site.git.ask(["for-each-ref", "--count=1", "--contains", commit, "refs/heads", "refs/remotes", "refs/tags"])
    )
      continue;
    const kept = await site.git.ask([
      "for-each-ref",
      "--count=1",
      "--format=%(refname)",
      "--contains",
      commit,
      "refs/railyard",
    ]);
    const ref = `refs/railyard/kept/${site.id}/by-hand-${commit.slice(0, 12)}`;
    if (!kept) await site.git.run(["update-ref", ref, commit]);
    if (!kept || kept === ref) refs.push(ref);
  }
  return refs;
}

export async function release(
  site: Site,
  { tree, folder, force }: Parameters<Workspace["release"]>[0],
): Promise<Release> {
  const stays = (reason: string, refs: string[] = []) => ({
    removed: false,
    reason,
    refs,
    keptFiles: false,
    trimmed: [],
  });
  if (!existsSync(site.path)) {
    await remove(site);
    return { removed: true, reason: null, refs: [], keptFiles: false, trimmed: [] };
  }
  if (!exists(site)) return stays("git no longer knows it, so what it holds cannot be told");

  const now = await inspect(site);
  const edited = now.tree !== (tree ?? (await site.git.run(["rev-parse", `${site.baseCommit}^{tree}`])));
  const refs = [
    ...(edited ? [await snapshot(site, `by-hand-${now.tree.slice(0, 12)}`, now.tree)] : []),
    ...(await pinLooseCommits(site)),
  ];
  const unsavable = now.blockers.filter(({ code }) => code !== "machine_link").map(({ path }) => path);
  if (unsavable.length > 0) return stays(`no ref can hold the work in ${listSome(unsavable)}`, refs);
  const { files, bulky, trimmed } = folder === null ? { files: [], bulky: [], trimmed: [] } : await ignoredWork(site);
  if (!force && refs.length > 0) return stays("it was changed after its run ended", refs);
  if (!force && bulky.length > 0) return stays(`it holds large ignored files in ${listSome(bulky)}`);

  if (folder !== null) await setAside(site, [...files, ...bulky], folder);
  await remove(site);
  return { removed: true, reason: null, refs, keptFiles: files.length + bulky.length > 0, trimmed };
}
