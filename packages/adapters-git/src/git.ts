import { setTimeout as delay } from "node:timers/promises";
import { clipStart, type Confinement, type Processes, refuse, type Variables } from "@railyard/core";

export interface GitOptions {
  env?: Variables;
  stdin?: string;
  /** For file names, which need not be UTF-8. */
  encoding?: "latin1";
  timeoutMs?: number;
  signal?: AbortSignal;
  confinement?: Confinement;
}

const asOptions = (settings: string[]) => settings.flatMap((setting) => ["-c", setting]);

/** No hooks and no housekeeping. */
const QUIET = asOptions(["core.hooksPath=/dev/null", "gc.auto=0", "maintenance.auto=false"]);

/** Keeps the user's configuration from changing what plumbing sees. */
const PLAIN_VIEW = asOptions([
  "core.fsmonitor=false",
  "core.untrackedCache=false",
  "core.splitIndex=false",
  "core.sparseCheckout=false",
  "core.ignoreStat=false",
  "core.trustctime=true",
  "core.checkStat=default",
  "submodule.recurse=false",
]);

/** These hand their standard output to no program of the user's, as a merge does to its drivers. */
const SELF_CONTAINED = new Set(
  `add branch cat-file check-attr check-ignore check-ref-format commit-tree config diff-tree for-each-ref hash-object log ls-files
  ls-tree merge-base mktree read-tree remote rev-list rev-parse status symbolic-ref update-index update-ref worktree write-tree`.split(
    /\s+/,
  ),
);

/** Another git process is in the way, and will soon be gone. */
const CONTENDED = /\.lock': File exists|could not lock config|failed to read \S*commondir|cannot lock ref .*: is at/;
const RETRY_DELAYS_MS = [25, 50, 100, 200, 400, 800, 1600];

export const explain = (stderr: string) => clipStart(stderr.trim().replace(/^(fatal|error): /gm, ""), 2000);

/** `where` holds the options that name the repository. */
export function gitAt(
  processes: Processes,
  env: Variables,
  where: readonly string[],
  { inUsersCheckout = false } = {},
) {
  // There, sparse checkout and the like must stay as the user has set them.
  const overrides = inUsersCheckout ? QUIET : [...QUIET, ...PLAIN_VIEW];
  /** Gives a failure as a result. */
  async function attempt(args: readonly string[], options: GitOptions = {}) {
    for (let tries = 0; ; tries++) {
      const result = await processes.capture({
        ...options,
        command: "git",
        args: [...where, ...overrides, ...args],
        cwd: "/",
        selfContained: SELF_CONTAINED.has(args[0] ?? ""),
        env: { ...env, LANGUAGE: "en", GIT_TERMINAL_PROMPT: "0", GIT_OPTIONAL_LOCKS: "0", ...options.env },
      });
      if (result.exitCode === 127 && !result.stderr)
        throw refuse("git_unavailable", "git is not on the PATH. Install git 2.38 or later.");
      const wait = RETRY_DELAYS_MS[tries];
      if (result.exitCode === 0 || wait === undefined || !CONTENDED.test(result.stderr))
        return { ...result, ok: result.exitCode === 0, text: result.stdout.replace(/\n$/, "") };
      await delay(wait);
    }
  }

  /** Gives the output without its last newline, or rejects. */
  async function run(args: readonly string[], options?: GitOptions) {
    const { ok, text, stderr } = await attempt(args, options);
    if (!ok) throw refuse("git_failed", `git ${args[0]} failed: ${explain(stderr)}`);
    return text;
  }

  return {
    attempt,
    run,
    /** Gives the output, or undefined for a failure. */
    async ask(args: readonly string[], options?: GitOptions) {
      const { ok, text } = await attempt(args, options);
      return ok ? text : undefined;
    },
    /** For commands given `-z`. */
    list: async (args: readonly string[], options?: GitOptions) => (await run(args, options)).split("\0").slice(0, -1),
  };
}

export type Git = ReturnType<typeof gitAt>;

export const linesOf = (text: string | undefined) => (text ? text.split("\n") : []);
export const asLines = (lines: readonly string[]) => lines.map((line) => `${line}\n`).join("");

/** Each key with its last value, leaving out Railyard's own overrides. A key without a value is true. */
export async function readConfig(git: Git, source: string[] = []) {
  const fields = ((await git.ask(["config", ...source, "--list", "--show-scope", "-z"])) ?? "").split("\0");
  const config = new Map<string, string>();
  for (let index = 0; index + 1 < fields.length; index += 2) {
    if (source.length === 0 && fields[index] === "command") continue;
    const [key = "", ...value] = fields[index + 1]?.split("\n") ?? [];
    config.set(key, value.length > 0 ? value.join("\n") : "true");
  }
  return config;
}

/** A path from the configuration. One into .git means the user's git directory, which in a worktree is elsewhere. */
export const expandPath = (path: string, env: Variables, gitDir: string) =>
  path.replace(/^~(?=\/)/, () => env.HOME ?? "~").replace(/^(\.\/)?\.git(?=\/)/, () => gitDir);

/** For commits that are Railyard's own. */
export const railyardIdentity = {
  GIT_AUTHOR_NAME: "Railyard",
  GIT_AUTHOR_EMAIL: "railyard@localhost",
  GIT_COMMITTER_NAME: "Railyard",
  GIT_COMMITTER_EMAIL: "railyard@localhost",
};
