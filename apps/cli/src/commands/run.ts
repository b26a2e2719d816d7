import { delimiter, dirname } from "node:path";
import { type Api, billingWords, oneLine } from "@railyard/core/api";
import { type Command, Option } from "commander";
import { type AgentOptions, agentOptions, agentRequest, racers } from "../agent-options.ts";
import { collect, jsonOption, repoOption, wholeNumber } from "../arguments.ts";
import { dryRunReport } from "../dry-run-report.ts";
import { wrongCall } from "../exit.ts";
import { follow, type FollowOptions } from "../follow.ts";
import { colours, note, print, printJson, table } from "../output.ts";
import { callerVariables, projectHere } from "../project.ts";
import { specLabel } from "../run-report.ts";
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
  pick?: "ask" | "best";
  dryRun?: boolean;
}

const requestOf = (projectId: string, options: RunOptions) =>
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

async function dryRun(api: Api, projectId: string, specs: (number | string)[], options: RunOptions) {
  if (specs.length > 1) throw wrongCall("A dry run shows one spec. Give one, or none for an example.");
  const shown = await api.dryRun({ ...requestOf(projectId, options), spec: specs[0], env: callerVariables() });
  return options.json ? printJson(shown) : print(dryRunReport(shown));
}

async function launch(
  installation: Installation,
  api: Api,
  projectId: string,
  specs: (number | string)[],
  options: RunOptions,
) {
  const request = requestOf(projectId, options);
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
    ["Agent", `${options.race ? "a race" : describe(cast.lead, providerName)}, ${settings.loop} loop`],
    ...Object.values(cast.candidates).map((agent) => ["", describe(agent)]),
    ...Object.entries(cast.roles).map(([role, agent]) => ["", `${role}: ${describe(agent)}`]),
    ...(cast.fallback ? [["Fallback", describe(cast.fallback)]] : []),
    ...(cast.strong ? [["Strong", describe(cast.strong)]] : []),
    ...(settings.writeScope.length > 0 ? [["Scope", oneLine(settings.writeScope.join(", "))]] : []),
    ...(settings.setup.length > 0 ? [["Set-up", commands("setup")]] : []),
    ["Checks", settings.checks.length > 0 ? commands("checks") : "none, so the work will be unverified"],
    ...runs.map((run) => [specLabel(run), `${oneLine(run.title)} (${run.runId})`]),
  ];
  note(colours.dim(table(rows)) + (options.detach ? "" : "\n"));
  await follow(installation, api, runs, options);
}

export function addRunCommands(program: Command, installation: Installation) {
  agentOptions(program.command("run"))
    .summary("implement specs, each on a branch of its own")
    .description("Implement specs, each on a branch of its own. Ctrl-C cancels them and keeps their work.")
    .argument("[spec...]", "a Markdown file, a spec's number, or the work in words (in quotes)")
    .addOption(repoOption())
    .option(
      "--loop <id>",
      "implement (plan, build, verify, review), freestyle (build, verify), or one from `railyard loops`",
    )
    .option("--race <agents>", "have each work on the spec, as in claude,codex:gpt-5.5, and deliver one", racers)
    .addOption(
      new Option("--pick <how>", "ask which candidate of a race to deliver, or take the best").choices(["ask", "best"]),
    )
    .option("--dry-run", "show each step with its prompt, and run and spend nothing")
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
      if (given.length === 0 && options.loop === undefined && !options.dryRun)
        throw wrongCall(
          "Give a spec: a file, a number, or the work in words. Only a loop that names none runs without.",
        );
      const specs = readSpecArguments(given);
      const api = await openServer(installation);
      const projectId = await projectHere(api, options.repo);
      await (options.dryRun
        ? dryRun(api, projectId, specs, options)
        : launch(installation, api, projectId, specs, options));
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
