import { listSome } from "../../text/clip.ts";
import type { Change } from "../../workspaces/workspace.ts";
import { checkElsewhere } from "./elsewhere.ts";
import type { Inquiry } from "./inquiry.ts";

const DEPENDENCIES =
  /(^|\/)(package(-lock)?\.json|pnpm-(lock|workspace)\.yaml|(yarn|bun|uv|poetry|Gemfile|composer)\.lockb?|requirements[^/]*\.txt|pyproject\.toml|Gemfile|composer\.json)$/;

/** Why a pass in the worktree would not be enough, as a clause that follows "because". */
export async function whyCleanRoom(
  { workspace, settings }: Inquiry,
  { tree, changes, editedLocalFiles }: { tree: string; changes: readonly Change[]; editedLocalFiles: string[] },
) {
  if (settings.cleanRoom !== "auto") return settings.cleanRoom === "always" ? "the project always asks for one" : null;
  if (editedLocalFiles.length > 0) return `files that were copied in have changed: ${listSome(editedLocalFiles, 3)}`;
  const impurities = await workspace.impurities(tree);
  const paths = listSome(
    impurities.map(({ path }) => path).toSorted((a, b) => Number(a.includes("cache")) - Number(b.includes("cache"))),
    3,
  );
  if (impurities[0]?.kind === "untracked") return `the worktree holds what the commit does not: ${paths}`;
  if (impurities[0]) return `git converts files on their way in or out: ${paths}`;
  const manifest = settings.setup.length > 0 && changes.find(({ path }) => DEPENDENCIES.test(path));
  return manifest ? `${manifest.path} has changed since set-up ran` : null;
}

export async function checkInCleanRoom(inquiry: Inquiry, tree: string) {
  const { workspace, settings, job } = inquiry;
  const commit =
    job.frozen.proves === tree ? job.run.baseCommit : (await workspace.draft(tree, [], job.run.baseCommit)).commit;
  const { failedSetup, checks, altered } = await checkElsewhere(inquiry, {
    commit,
    title: "In a fresh checkout",
    checks: settings.checks,
    quiet: false,
  });
  const receipt = await inquiry.record("clean_room", tree, failedSetup ? [failedSetup] : checks, altered.length === 0);
  return { receipt, altered };
}
