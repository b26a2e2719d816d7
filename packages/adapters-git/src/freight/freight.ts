import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Files, Freight, Processes } from "@railyard/core";
import { holderOf } from "../branches.ts";
import { gitAt, linesOf } from "../git.ts";
import { commitAt } from "../remotes.ts";
import { furnish, furnishingsOf } from "./furnishings.ts";
import { holdAt } from "./hold.ts";

interface Setting {
  processes: Processes;
  files: Files;
  folders: { clones: string; crates: string; worktrees: string };
}

export function gitFreight({ processes, files, folders }: Setting): Freight {
  return {
    cloneOf(repository) {
      const path = join(folders.clones, repository.id);
      return { ...repository, path, gitDir: join(path, ".git") };
    },

    worktrees: async () =>
      (existsSync(folders.worktrees) ? await readdir(folders.worktrees) : []).filter((name) =>
        /^[\w-]{1,100}$/.test(name),
      ),

    open(repository, env) {
      const git = gitAt(processes, env, [`--git-dir=${repository.gitDir}`]);
      return {
        ...holdAt({ git, processes, files, env, gitDir: repository.gitDir, crates: folders.crates }),

        async refs(prefixes) {
          if (!existsSync(repository.gitDir)) return {};
          const listed = await git.run([
            "for-each-ref",
            "--sort=-creatordate",
            "--format=%(refname) %(objectname)",
            ...prefixes,
          ]);
          return Object.fromEntries(linesOf(listed).map((line) => line.split(" ") as [string, string]));
        },

        furnishings: () => furnishingsOf(processes, env, repository),
        furnish: (furnishings) => furnish(processes, env, repository, furnishings),

        async placeBranch(branch, commit, from) {
          const ref = `refs/heads/${branch}`;
          const tip = await commitAt(git, ref);
          if (tip === commit) return true;
          if (tip && (!from.includes(tip) || (await holderOf(git, branch)) !== undefined)) return false;
          return (await git.attempt(["update-ref", "-m", "railyard: commit", ref, commit, tip ?? ""])).ok;
        },

        async dropBranch(branch, { force }) {
          const holder = await holderOf(git, branch);
          if (holder !== undefined && !force) return;
          if (holder !== undefined)
            await gitAt(processes, env, [`--git-dir=${join(holder, ".git")}`]).ask([
              "update-ref",
              "--no-deref",
              "HEAD",
              "HEAD",
            ]);
          await git.ask(["update-ref", "-d", `refs/heads/${branch}`]);
        },
      };
    },
  };
}
