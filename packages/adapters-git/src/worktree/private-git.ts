import { existsSync } from "node:fs";
import { cp, mkdir, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { linesOf } from "../git.ts";
import { type Site, stateFile } from "./site.ts";

/** The part of the state folder that a sandboxed program may write to. */
export const insideFolder = (site: Site) => join(site.stateFolder, "inside");

/**
 * Inside a sandbox, git works on a repository of its own that borrows the user's objects. Its refs, index, stash,
 * configuration and new objects are copies or throw-aways, and no program outside the sandbox reads any of them.
 */
export const privateGitDir = (site: Site) => join(insideFolder(site), "git");

/** Takes the place of the worktree's `.git`. */
export const privatePointer = (site: Site) => join(site.stateFolder, "private-pointer");

/** What the worktree's HEAD and index were when the copy was made. */
const copiedAt = stateFile<string | null>("private-git.json");

export function outdatePrivateGit(site: Site) {
  if (copiedAt.read(site)) copiedAt.write(site, null);
}

/** The keys for signing are out of reach, and housekeeping would copy the borrowed objects. */
const configFor = (site: Site) => `[include]
\tpath = ${JSON.stringify(join(site.repository.gitDir, "config"))}
[core]
\trepositoryformatversion = 1
\tbare = false
[extensions]
\tobjectformat = ${site.baseCommit.length === 64 ? "sha256" : "sha1"}
[commit]
\tgpgsign = false
[tag]
\tgpgsign = false
[gc]
\tauto = 0
[maintenance]
\tauto = false
`;

async function build(site: Site, commit: string, head: string) {
  const [folder, shared] = [privateGitDir(site), site.repository.gitDir];
  await rm(folder, { recursive: true, force: true });
  for (const name of ["objects/info", "refs"]) await mkdir(join(folder, name), { recursive: true });
  const refs = ["for-each-ref", "--format=%(objectname) %(refname)", "refs/heads", "refs/tags", "refs/remotes"];
  const files = {
    HEAD: head === "HEAD" ? commit : `ref: ${head}`,
    "packed-refs": await site.git.run(refs),
    "objects/info/alternates": join(shared, "objects"),
    config: configFor(site),
  };
  for (const [name, text] of Object.entries(files)) if (text) await writeFile(join(folder, name), `${text}\n`);
  const copies = [
    [site.gitDir, "index"],
    [site.gitDir, "MERGE_HEAD"],
    [site.gitDir, "MERGE_MODE"],
    ...["shallow", "info/exclude", "info/attributes", "hooks"].map((name) => [shared, name] as const),
  ] as const;
  for (const [from, name] of copies)
    if (existsSync(join(from, name)))
      await cp(join(from, name), join(folder, name), {
        recursive: true,
        preserveTimestamps: true,
        filter: (path) => !path.endsWith(".sample"),
      });
  await writeFile(privatePointer(site), `gitdir: ${folder}\n`);
}

/** Makes it afresh if the worktree's own has moved on. Otherwise programs find it as the last one left it. */
export const preparePrivateGit = (site: Site) =>
  site.inTurn(`private git ${site.id}`, async () => {
    const [commit = "", head = ""] = linesOf(await site.git.run(["rev-parse", "HEAD", "--symbolic-full-name", "HEAD"]));
    const index = await stat(join(site.gitDir, "index")).catch(() => undefined);
    const now = `${commit} ${head} ${index?.ctimeMs}`;
    if (copiedAt.read(site) === now) return;
    await build(site, commit, head);
    copiedAt.write(site, now);
  });
