import { lstatSync, readFileSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Problem, Warning } from "@railyard/core";
import { asLines, linesOf } from "../git.ts";
import type { Site } from "./site.ts";

export interface Branches {
  /** Each branch's commit, by full ref name. */
  tips: Record<string, string>;
  /** The branch that the worktree has checked out. */
  head: string | null;
  hasStash: boolean;
}

/** Every branch and tag, and the stash. `holder` is the checkout that has the branch, or empty. */
export async function readRefs(site: Site) {
  const format = "--format=%(refname) %(objectname) %(if)%(HEAD)%(then)*%(else)-%(end) %(worktreepath)";
  return linesOf(await site.git.run(["for-each-ref", format, "refs/heads", "refs/tags", "refs/stash"])).map((row) => {
    const [ref = "", commit = "", mark, ...holder] = row.split(" ");
    return { ref, commit, isHead: mark === "*", holder: holder.join(" ") };
  });
}

export function branchesIn(refs: Awaited<ReturnType<typeof readRefs>>): Branches {
  const branches = refs.filter(({ ref }) => ref.startsWith("refs/heads/"));
  return {
    tips: Object.fromEntries(branches.map(({ ref, commit }) => [ref, commit])),
    head: branches.find(({ isHead }) => isHead)?.ref ?? null,
    hasStash: refs.some(({ ref }) => ref === "refs/stash"),
  };
}

function pointsHome(site: Site, file: string) {
  try {
    return realpathSync(resolve(site.path, readFileSync(file, "utf8").replace(/^gitdir: |\n$/g, ""))) === site.gitDir;
  } catch {
    return false;
  }
}

/** After `rm .git && git init`, the checks and the next agent would see another repository. */
export function mendPointer(site: Site): Warning[] {
  const file = join(site.path, ".git");
  if (pointsHome(site, file)) return [];
  if (lstatSync(file, { throwIfNoEntry: false }))
    renameSync(file, join(site.stateFolder, `replaced-git-${Date.now()}`));
  writeFileSync(file, `gitdir: ${site.gitDir}\n`);
  const message = `The worktree's .git was replaced. It has been put back, and what took its place is in ${site.stateFolder}.`;
  return [{ code: "git_dir_replaced", message }];
}

/** Whether the files now rest on other history than the base and the run's own commits. */
async function restsOnOtherHistory(site: Site, before: Branches, tip: string) {
  if ((await site.git.ask(["merge-base", "--is-ancestor", site.baseCommit, "HEAD"])) === undefined) return true;
  const made = ["rev-list", "--count", "HEAD", `^${tip}`, `^${site.baseCommit}`];
  const stdin = asLines(Object.values(before.tips).map((commit) => `^${commit}`));
  return (await site.git.run(made)) !== (await site.git.run([...made, "--stdin", "--not", "--remotes"], { stdin }));
}

/** Puts back the other branches that were moved from this worktree. Its own reflog tells them from the user's moves. */
async function mendOtherBranches(site: Site, before: Branches, now: Branches, own: string) {
  const warnings: Warning[] = [];
  const moved = Object.entries(now.tips).filter(
    ([ref, commit]) => ref !== own && commit !== before.tips[ref] && (ref in before.tips || ref === now.head),
  );
  if (moved.length === 0) return warnings;
  const reflog = linesOf(
    await site.git.ask(["log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", "HEAD", "--"]),
  );
  for (const [ref, commit] of moved) {
    const name = ref.slice("refs/heads/".length);
    const visited = reflog.some((line) => / checkout: moving from /.test(line) && line.endsWith(` to ${name}`));
    if (
      ref !== now.head &&
      !(visited && reflog.some((line) => line.startsWith(commit) && !line.includes(" checkout: ")))
    )
      continue;
    const earlier = before.tips[ref];
    await site.git.run(earlier ? ["update-ref", ref, earlier, commit] : ["update-ref", "-d", ref, commit]);
    if (earlier)
      warnings.push({
        code: "branch_restored",
        message: `The run moved ${name} to ${commit.slice(0, 10)}. It has been put back.`,
      });
  }
  return warnings;
}

/** Returns HEAD to the run's branch and the branch to where it was. The files stay, so an agent's commits fold into them. */
export async function mendHead(site: Site, before: Branches, now: Branches) {
  const own = `refs/heads/${site.branch}`;
  const tip = before.tips[own] ?? site.baseCommit;
  const switched = now.head !== own;
  const moved = switched || now.tips[own] !== tip;
  const foreign = moved && (await restsOnOtherHistory(site, before, tip));
  const warnings = await mendOtherBranches(site, before, now, own);
  let problem: Problem | null = null;
  if (!moved) return { warnings, problem };

  await site.git.run(["update-ref", own, tip]);
  if (switched) await site.git.run(["symbolic-ref", "HEAD", own]);
  await site.git.run(["reset", "--quiet"]);
  const place = now.head?.slice("refs/heads/".length) ?? "a detached commit";
  if (switched && foreign)
    problem = {
      code: "head_moved",
      message: `The agent switched the worktree to ${place}, so its files hold other work than this spec's. No branch of yours has changed.`,
      remedy: "Take what does not belong to the spec out of the worktree",
    };
  else if (switched)
    warnings.push({
      code: "head_moved",
      message: `The agent switched to ${place}. The worktree is back on ${site.branch}.`,
    });
  else if (foreign)
    warnings.push({
      code: "head_moved",
      message: "The agent merged or rewrote history. The change may hold more than the spec asks for.",
    });
  return { warnings, problem };
}
