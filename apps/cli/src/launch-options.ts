import { type Command, Option } from "commander";
import { type AgentOptions, agentOptions, agentRequest, racers } from "./agent-options.ts";
import { collect, jsonOption, repoOption, wholeNumber } from "./arguments.ts";
import type { FollowOptions } from "./follow.ts";

export interface LaunchOptions extends FollowOptions, AgentOptions {
  repo?: string;
  loop?: string;
  check?: string[];
  setup?: string[];
  base?: string;
  parallel?: number;
  pr?: boolean;
  pick?: "ask" | "best";
}

/** The flags that `run` and `autopilot` share. */
export const launchOptions = (command: Command) =>
  agentOptions(command)
    .addOption(repoOption())
    .option(
      "--loop <id>",
      "implement (plan, build, verify, review), freestyle (build, verify), or one from `railyard loops`",
    )
    .option("--race <agents>", "have each work on the spec, as in claude,codex:gpt-5.5, and deliver one", racers)
    .addOption(
      new Option("--pick <how>", "ask which candidate of a race to deliver, or take the best").choices(["ask", "best"]),
    )
    .option("--check <line>", "a check, in place of the project's; may be repeated", collect)
    .option("--setup <line>", "a set-up command, in place of the project's; may be repeated", collect)
    .option("--base <branch>", "start from this local branch")
    .option("--pr", "open a draft pull request as soon as the work is verified")
    .option("--parallel <n>", "how many agents and checks run at once", wholeNumber(1, 256))
    .option("--detach", "return as soon as the work is queued")
    .addOption(jsonOption());

export const requestOf = (projectId: string, options: LaunchOptions) =>
  ({
    projectId,
    ...agentRequest(options),
    loopId: options.loop,
    checks: options.check,
    setup: options.setup,
    baseBranch: options.base,
    parallel: options.parallel,
    openPullRequest: options.pr,
    racePick: options.pick,
    originSurface: "cli",
  }) as const;
