import type { Bench } from "./tool.ts";

interface Program {
  command: string;
  args: string[];
  timeoutMs: number;
  /** Returns false when it has had enough, which ends the program. */
  onLine(line: string): boolean;
}

/** Runs a program through the host. `stopped` says why it was ended, if it was. */
export async function runProgram({ spawn, env }: Bench, { command, args, timeoutMs, onLine }: Program) {
  const ending = new AbortController();
  const state: { stopped?: "time" | "output" } = {};
  function stop(why: "time" | "output") {
    state.stopped ??= why;
    ending.abort();
  }
  const timer = setTimeout(() => stop("time"), timeoutMs);
  const exit = await spawn({
    command,
    args,
    env,
    stdin: "",
    signal: ending.signal,
    onLine(line) {
      if (state.stopped !== "output" && !onLine(line)) stop("output");
    },
  }).finally(() => clearTimeout(timer));
  return { ...exit, ...state };
}
