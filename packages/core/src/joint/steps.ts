import type { Run } from "../runs/run.ts";
import { scanCommit } from "../secrets/scan.ts";
import type { KnownSecret } from "../secrets/known.ts";
import { bullets, paragraphs, section } from "../text/markdown.ts";
import { type Survey, surveyTests } from "../weakening/survey.ts";
import type { Blocker, Change, Workspace } from "../workspaces/workspace.ts";
import { idAt, joinIds } from "./ids.ts";

/** For every agent of a run over several repositories. */
export const layoutNote = ({ shares }: Run) =>
  section(
    "Repositories",
    shares.length === 0
      ? ""
      : paragraphs(
          "This work spans several repositories. The current folder is not itself a git worktree: it holds one for each of them.",
          bullets(
            shares.map(
              ({ name, deliveryId }) =>
                `${name}/${deliveryId ? "" : " (already accepted: read it, and change nothing in it)"}`,
            ),
          ),
          "Give paths from the current folder, and put no file outside these. Run git and a repository's commands in its own " +
            "folder, and follow its own AGENTS.md, CLAUDE.md or GEMINI.md. They are verified together and delivered separately.",
        ),
  );

/** Changes in a repository that has been accepted could never be delivered. */
export const acceptedBlockers = ({ shares }: Run, changes: readonly Pick<Change, "path">[]): Blocker[] =>
  changes.flatMap(({ path }) => {
    const share = shares.find(({ name, deliveryId }) => deliveryId === null && path.startsWith(`${name}/`));
    const message = `${path} was changed, but the work in ${share?.name} has been accepted and takes no more. Put it back.`;
    return share ? { code: "repository_accepted", path, message, untracked: false } : [];
  });

/** An earlier run's tree, with each accepted repository as this run has it, since that one's base may have moved. */
export const besideAccepted = ({ shares, baseCommit }: Run, tree: string) =>
  shares.length === 0
    ? tree
    : joinIds(shares.map(({ deliveryId }, index) => idAt(deliveryId ? tree : baseCommit, index)));

/** The likely credentials that a run's commit adds, in each repository that it changes. */
export async function scanWork(workspace: Workspace, run: Run, commit: string, known: readonly KnownSecret[]) {
  if (workspace.members.length === 0) return scanCommit(workspace.contents, commit, known);
  const findings = [];
  for (const [index, { contents }] of workspace.members.entries())
    if (idAt(commit, index) !== idAt(run.baseCommit, index))
      findings.push(...(await scanCommit(contents, idAt(commit, index), known)));
  return findings;
}

/** What the work does to the tests and the checks. Each repository is read from its own root, where its tools look. */
export async function surveyWork(workspace: Workspace, { shares }: Run, change: Parameters<typeof surveyTests>[1]) {
  if (workspace.members.length === 0) return surveyTests(workspace, change);
  const whole: Survey = { weakened: [], rewritten: [], fresh: [], baseHasTests: false };
  for (const [index, member] of workspace.members.entries()) {
    const name = shares[index]?.name ?? "";
    const inside = (path = "") => path.slice(name.length + 1);
    const { weakened, rewritten, fresh, baseHasTests } = await surveyTests(member, {
      base: idAt(change.base, index),
      tree: idAt(change.tree, index),
      changes: change.changes.flatMap((one) =>
        one.path.startsWith(`${name}/`) ? { ...one, path: inside(one.path) } : [],
      ),
      checks: change.checks.flatMap((one) => (one.repository === name ? { ...one, cwd: inside(one.cwd) } : [])),
    });
    whole.weakened.push(...weakened.map((text) => `in ${name}, ${text}`));
    whole.rewritten.push(...rewritten.map((text) => `in ${name}, ${text}`));
    whole.fresh.push(...fresh.map((test) => ({ ...test, path: `${name}/${test.path}` })));
    whole.baseHasTests ||= baseHasTests;
  }
  return whole;
}
