import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import type { ForgeContext, ForgeRepository, PullRequestCheck, Variables } from "../plugin.ts";

type Eventually<Value = void> = Value | Promise<Value>;

/** A repository with a branch `main` and no pull requests, and the means to do there what other people would. */
export interface ForgeStage {
  /** As git has it. */
  remote: string;
  repository: ForgeRepository;
  /** With the login of someone who may write. */
  env: Variables;
  /** The same, with a token that the forge refuses. */
  refusedEnv: Variables;
  /** Another who may write, and one who may only read. */
  people: { writer: string; reader: string };
  /** Adds a commit that writes the first line of `file` to a branch, which begins at `main` if it is new. Gives its id. */
  push(branch: string, file: string): Eventually<string>;
  /** Makes a fork of the login's own, with such a branch. */
  fork(branch: string, file: string): Eventually<ForgeRepository>;
  /** Comments on the first line of a file. */
  comment(number: number, comment: { author: string; body: string; path: string }): Eventually;
  approve(number: number, approval: { author: string; body: string }): Eventually;
  /** Reports the check `test` of the head. A forge that holds logs is to hold this one. */
  check(number: number, state: PullRequestCheck["state"], log: string): Eventually;
  holdsLogs: boolean;
  /** Lets nothing into `main` until `test` has passed. */
  protect(): Eventually;
  /** Those of the commit at the tip of `main`. */
  parentsOfMain(): Eventually<string[]>;
  close?(): Eventually;
}

export const forgeContext = (env: Variables): ForgeContext => ({
  env,
  signal: AbortSignal.timeout(120_000),
  async run({ command, args, env: given, stdin = "" }) {
    const child = spawn(command, args, { env: given, cwd: given.HOME });
    const ended = new Promise<number | null>((resolve) => child.on("error", () => resolve(127)).on("close", resolve));
    child.stdin.on("error", () => {}).end(stdin);
    const [exitCode, stdout, stderr] = await Promise.all([ended, text(child.stdout), text(child.stderr)]);
    return { exitCode, stdout, stderr };
  },
});
