import { existsSync } from "node:fs";
import { mkdir, realpath, writeFile } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import {
  type Base,
  type Processes,
  refuse,
  type Repositories,
  type Repository,
  type Variables,
  takingTurns,
} from "@railyard/core";
import { resolveBase } from "./base.ts";
import { founding } from "./founding.ts";
import { explain, gitAt, linesOf, railyardIdentity } from "./git.ts";
import { gitHistory } from "./history.ts";
import { readRoot } from "./root-files.ts";

const FETCH_REUSE_MS = 15_000;
const OLDEST_GIT = [2, 38] as const;

export function gitRepositories({ processes, samples }: { processes: Processes; samples: string }): Repositories {
  const inTurn = takingTurns();
  const recent = new Map<string, { request: string; base: Base; at: number }>();

  function gitIn({ path, gitDir }: Repository, env: Variables) {
    if (!existsSync(gitDir))
      throw refuse("not_a_repository", `The repository at ${path} is gone. Put it back, or run from its new place.`);
    return gitAt(processes, env, ["-C", existsSync(path) ? path : gitDir]);
  }

  async function gitVersion(env: Variables) {
    const version = await gitAt(processes, env, []).run(["version"]);
    const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? [];
    if (major < OLDEST_GIT[0] || (major === OLDEST_GIT[0] && minor < OLDEST_GIT[1]))
      throw refuse("git_unavailable", `${version} is too old. Install git ${OLDEST_GIT.join(".")} or later.`);
    return version;
  }

  return {
    ...founding(processes, join(samples, "blank")),
    gitVersion,

    async locate(folder, env) {
      if (!isAbsolute(folder) || !existsSync(folder))
        throw refuse("not_a_repository", `There is no folder ${folder}. Give the absolute path of a git repository.`);
      const git = gitAt(processes, env, ["-C", folder]);
      const found = await git.attempt(["rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir"]);
      if (!found.ok)
        throw refuse(
          "not_a_repository",
          found.stderr.includes("not a git repository")
            ? `${folder} is not in a git repository. Make it one with \`git init && git add -A && git commit -m "Start"\`.`
            : `git cannot work in ${folder}. Use a checkout of the repository. It says: ${explain(found.stderr)}`,
        );
      const [path = "", gitDir = ""] = linesOf(found.text);
      // A git that does not know the first option prints it back.
      if (path.startsWith("--")) await gitVersion(env);
      if (!(await git.ask(["rev-list", "--max-count=1", "--ignore-missing", "HEAD", "--branches", "--remotes", "--"])))
        throw refuse(
          "no_commits",
          `${path} has no commits, and work starts from one. Make it with \`git add -A && git commit --allow-empty -m "Start"\`.`,
        );
      return { path: await realpath(path), gitDir: await realpath(gitDir) };
    },

    resolveBase: (repository, { reuseFetch, ...wanted }, env) =>
      inTurn(repository.gitDir, async () => {
        const request = JSON.stringify(wanted);
        const last = recent.get(repository.gitDir);
        if (reuseFetch && last?.request === request && performance.now() - last.at < FETCH_REUSE_MS) return last.base;
        const base = await resolveBase(gitIn(repository, env), { ...wanted, reuseFetch });
        recent.set(repository.gitDir, { request, base, at: performance.now() });
        return base;
      }),

    readRoot: async (repository, commit, wanted, env) => readRoot(gitIn(repository, env), commit, wanted),

    async branches(repository, env) {
      const refs = await gitIn(repository, env).run([
        "for-each-ref",
        "--format=%(refname)",
        "refs/heads",
        "refs/remotes",
      ]);
      return linesOf(refs).map((ref) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, ""));
    },

    files: async (repository, env) =>
      (await gitIn(repository, env).run(["ls-tree", "-r", "-z", "--name-only", "HEAD"])).split("\0").filter(Boolean),

    async mentions(repository, commit, words, env) {
      if (words.length === 0) return [];
      const flags = ["-I", "-h", "-o", "-w", "-F", "--no-color", "--no-line-number", "--no-column", "-f", "-"];
      const found = await gitIn(repository, env).ask(["grep", ...flags, commit, "--", ":!*.md"], {
        stdin: words.join("\n"),
      });
      const seen = new Set(linesOf(found));
      return words.filter((word) => seen.has(word));
    },

    history: (repository, env) => gitHistory(processes, repository, env),

    async createSample(name, files, env) {
      const path = join(samples, name);
      await mkdir(path, { recursive: true });
      for (const [file, content] of Object.entries(files)) await writeFile(join(path, file), content);
      const git = gitAt(processes, { ...env, ...railyardIdentity }, ["-C", path]);
      await git.run(["init", "--quiet", "--template=", "--initial-branch=main"]);
      // The sample is Railyard's own, so the user's keys and hooks are not asked for.
      const config = {
        "user.name": railyardIdentity.GIT_AUTHOR_NAME,
        "user.email": railyardIdentity.GIT_AUTHOR_EMAIL,
        "commit.gpgsign": "false",
        "core.hooksPath": join(path, ".git/hooks"),
      };
      for (const [key, value] of Object.entries(config)) await git.run(["config", key, value]);
      await git.run(["add", "--force", "."]);
      await git.run(["commit", "--quiet", "--message", "Add slugify, with a failing test"]);
      return path;
    },
  };
}
