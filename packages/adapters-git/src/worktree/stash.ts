import type { Problem, Warning } from "@railyard/core";
import { linesOf, railyardIdentity } from "../git.ts";
import type { Site } from "./site.ts";
import { changes, inspect } from "./tree.ts";

export interface StashEntry {
  commit: string;
  message: string;
}

/** Newest first. */
export const readStash = async (site: Site): Promise<StashEntry[]> =>
  linesOf(
    await site.git.ask(["log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", "refs/stash", "--"]),
  ).map((line) => ({
    commit: line.slice(0, line.indexOf(" ")),
    message: line.slice(line.indexOf(" ") + 1),
  }));

/** Another run's hook makes one of these and drops it again. */
const isTransient = ({ message }: StashEntry) => message.includes("lint-staged automatic backup");

async function isAppliedHere(site: Site, { commit }: StashEntry) {
  const here = await changes(site, site.baseCommit, (await inspect(site)).tree);
  const untracked = (await site.git.ask(["ls-tree", "-r", "-z", `${commit}^3`]))?.split("\0") ?? [];
  const stashed = new Set([
    ...(await changes(site, `${commit}^1`, commit)).map(({ object, path }) => `${object}\t${path}`),
    ...untracked.map((entry) => entry.replace(" blob ", " ")),
  ]);
  return here.some(({ object, path }) => stashed.has(`${object}\t${path}`));
}

/**
 * An entry that has gone is always kept under a ref. It is put back only if its changes are in this worktree,
 * because otherwise the user has most likely popped it themselves.
 */
export async function mendStash(site: Site, before: StashEntry[], now: StashEntry[]) {
  const warnings: Warning[] = [];
  let problem: Problem | null = null;
  const pin = async ({ commit }: StashEntry) => {
    const ref = `refs/railyard/kept/${site.id}/stash-${commit.slice(0, 12)}`;
    await site.git.run(["update-ref", ref, commit]);
    return ref;
  };
  const lacks = (entries: StashEntry[], entry: StashEntry) => !entries.some(({ commit }) => commit === entry.commit);

  for (const entry of now.filter((one) => lacks(before, one) && one.message.includes(`n ${site.branch}: `))) {
    const ref = await pin(entry);
    const position = (await readStash(site)).findIndex(({ commit }) => commit === entry.commit);
    if (position >= 0) await site.git.run(["stash", "drop", "--quiet", `stash@{${position}}`]);
    warnings.push({
      code: "stash_moved",
      message: `The run stashed changes. They are not in its commit, but in ${ref}.`,
    });
  }

  for (const entry of before.filter((one) => lacks(now, one) && !isTransient(one)).toReversed()) {
    const ref = await pin(entry);
    if (await isAppliedHere(site, entry)) {
      await site.git.run(["stash", "store", "--quiet", "--message", entry.message, entry.commit], {
        env: railyardIdentity,
      });
      problem = {
        code: "stash_taken",
        message: `The run popped your stash entry "${entry.message}" into its worktree. The entry has been put back.`,
        remedy: "Take those changes out of the worktree",
      };
    } else {
      const message = `The stash entry "${entry.message}" went away during the run. If that was not you, it is in ${ref}.`;
      warnings.push({ code: "stash_changed", message });
    }
  }
  return { warnings, problem };
}
