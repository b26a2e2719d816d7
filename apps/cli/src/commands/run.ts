import { delimiter, dirname } from "node:path";
import { type Api, billingWords, oneLine } from "@railyard/core/api";
import type { Command } from "commander";
import { type AgentOptions, agentOptions, agentRequest } from "../agent-options.ts";
import { collect, jsonOption, repoOption, wholeNumber } from "../arguments.ts";
import { follow, type FollowOptions } from "../follow.ts";
import { colours, note, table } from "../output.ts";
import { callerVariables, projectHere } from "../project.ts";
import { type Installation, openServer } from "../server-process.ts";
import { readSpecArguments } from "../spec-argument.ts";

interface RunOptions extends FollowOptions, AgentOptions {
  repo?: string;
  loop?: string;
  check?: string[];
  setup?: string[];
  base?: string;
  parallel?: number;
  pr?: boolean;
  ontoPr?: number;
  together?: boolean;
}

async function launch(
  installation: Installation,
  api: Api,
  projectId: string,
  specs: (number | string)[],
  options: RunOptions,
) {
  const request = {
    projectId,
    ...agentRequest(options),
    loopId: options.loop,
    checks: options.check,
    setup: options.setup,
    baseBranch: options.base,
    parallel: options.parallel,
    openPullRequest: options.pr,
    originSurface: "cli",
  } as const;
  const { base, settings, sources, providerName, variables } = await api.planLaunch({
    ...request,
    env: callerVariables(),
  });
  const { runs, cast } = await api.startRuns({
    ...request,
    specs,
    together: options.together,
    targetPrNumber: options.ontoPr,
    env: callerVariables(variables),
    reuseFetch: true,
  });

  const commands = (key: "setup" | "checks") =>
    `${settings[key].map(({ run }) => oneLine(run)).join("; ")} (${sources[key]})`;
  const describe = ({ provider, model, billing }: typeof cast.lead, name = provider) =>
    [name, model, billingWords[billing]].filter(Boolean).join(", ");
  const rows = [
    ["Base", runs[0]?.prUrl ?? `${base.branch} at ${base.commit.slice(0, 7)}`],
    ["Agent", `${describe(cast.lead, providerName)}, ${settings.loop} loop`],
    ...Object.entries(cast.roles).map(([role, agent]) => ["", `${role}: ${describe(agent)}`]),
    ...(cast.fallback ? [["Fallback", describe(cast.fallback)]] : []),
    ...(settings.setup.length > 0 ? [["Set-up", commands("setup")]] : []),
    ["Checks", settings.checks.length > 0 ? commands("checks") : "none, so the work will be unverified"],
    ...runs.map((run) => [`#${run.specId}`, `${oneLine(run.title)} (${run.runId})`]),
  ];
  note(colours.dim(table(rows)) + (options.detach ? "" : "\n"));
  await follow(installation, api, runs, options);
}

export function addRunCommands(program: Command, installation: Installation) {
  agentOptions(program.command("run"))
    .summary("implement specs, each on a branch of its own")
    .description("Implement specs, each on a branch of its own. Ctrl-C cancels them and keeps their work.")
    .argument("<spec...>", "a Markdown file, a spec's number, or the work in words (in quotes)")
    .addOption(repoOption())
    .option("--loop <id>", "implement (plan, build, verify, review) or freestyle (build, verify)")
    .option("--check <line>", "a check, in place of the project's; may be repeated", collect)
    .option("--setup <line>", "a set-up command, in place of the project's; may be repeated", collect)
    .option("--base <branch>", "start from this local branch")
    .option("--pr", "open a draft pull request as soon as the work is verified")
    .option("--onto-pr <number>", "add the work to this open pull request", wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .option("--together", "run the specs in turn, as one delivery with a commit for each")
    .option("--parallel <n>", "how many agents and checks run at once", wholeNumber(1, 256))
    .option("--detach", "return as soon as the runs are queued")
    .addOption(jsonOption())
    .action(async (given: string[], options: RunOptions) => {
      const specs = readSpecArguments(given);
      const api = await openServer(installation);
      await launch(installation, api, await projectHere(api, options.repo), specs, options);
    });

  program
    .command("demo")
    .description("take a sample spec through the real loop, with a scripted agent: no key, no network")
    .addOption(jsonOption())
    .action(async (options: FollowOptions) => {
      // The sample's check needs node, which need not be on the PATH that started this one.
      process.env.PATH = [dirname(process.execPath), process.env.PATH].filter(Boolean).join(delimiter);
      const api = await openServer(installation);
      const { project, spec } = await api.createDemo({ env: callerVariables() });
      note(
        "The agent's answers are scripted, and its first try is wrong. The repository, the checks and the commit are real.",
      );
      note(`The sample repository is ${project.repositories[0]?.path}\n`);
      await launch(installation, api, project.id, [spec.id], options);
    });
}
