import { delimiter, dirname } from "node:path";
import { type Api, billingWords, oneLine } from "@railyard/core/api";
import type { Command } from "commander";
import { amountUsd, collect, jsonOption, repoOption, wholeNumber } from "../arguments.ts";
import { wrongCall } from "../exit.ts";
import { follow, type FollowOptions } from "../follow.ts";
import { colours, note, table } from "../output.ts";
import { callerVariables, projectHere } from "../project.ts";
import { type Installation, openServer } from "../server-process.ts";
import { readSpecArguments } from "../spec-argument.ts";

interface RunOptions extends FollowOptions {
  repo?: string;
  loop?: string;
  provider?: string;
  model?: string;
  effort?: string;
  agentCommand?: string;
  check?: string[];
  setup?: string[];
  base?: string;
  maxCost?: number;
  parallel?: number;
}

function sandboxMode() {
  const mode = process.env.RAILYARD_SANDBOX || "auto";
  if (mode === "auto" || mode === "required" || mode === "off") return mode;
  throw wrongCall(`RAILYARD_SANDBOX is "${mode}". Set it to auto, required or off.`);
}

async function launch(api: Api, projectId: string, specs: (number | string)[], options: RunOptions) {
  const { agentCommand } = options;
  const request = {
    projectId,
    loopId: options.loop,
    provider: options.provider ?? (agentCommand === undefined ? undefined : "command"),
    providerOptions: agentCommand === undefined ? undefined : { command: agentCommand },
    model: options.model,
    effort: options.effort,
    checks: options.check,
    setup: options.setup,
    baseBranch: options.base,
    maxCostUsd: options.maxCost,
    parallel: options.parallel,
    sandbox: sandboxMode(),
    originSurface: "cli",
  } as const;
  const { base, settings, sources, providerName, variables } = await api.planLaunch({
    ...request,
    env: callerVariables(),
  });
  const { runs, billing } = await api.startRuns({
    ...request,
    specs,
    env: callerVariables(variables),
    reuseFetch: true,
  });

  const commands = (key: "setup" | "checks") =>
    `${settings[key].map(({ run }) => oneLine(run)).join("; ")} (${sources[key]})`;
  const rows = [
    ["Base", `${base.branch} at ${base.commit.slice(0, 7)}`],
    [
      "Agent",
      [providerName, settings.model, billingWords[billing], `${settings.loop} loop`].filter(Boolean).join(", "),
    ],
    ...(settings.setup.length > 0 ? [["Set-up", commands("setup")]] : []),
    ["Checks", settings.checks.length > 0 ? commands("checks") : "none, so the work will be unverified"],
    ...runs.map((run) => [`#${run.specId}`, `${oneLine(run.title)} (${run.runId})`]),
  ];
  note(colours.dim(table(rows)) + (options.detach ? "" : "\n"));
  await follow(api, runs, options);
}

export function addRunCommands(program: Command, installation: Installation) {
  program
    .command("run")
    .summary("implement specs, each on a branch of its own")
    .description("Implement specs, each on a branch of its own. Ctrl-C cancels them and keeps their work.")
    .argument("<spec...>", "a Markdown file, a spec's number, or the work in words (in quotes)")
    .addOption(repoOption())
    .option("--loop <id>", "implement (plan, build, verify, review) or freestyle (build, verify)")
    .option("--provider <id>", "claude or command")
    .option("--model <model>", "the provider's model")
    .option("--effort <level>", "the model's effort")
    .option("--agent-command <line>", "the shell line that the command provider runs")
    .option("--check <line>", "a check, in place of the project's; may be repeated", collect)
    .option("--setup <line>", "a set-up command, in place of the project's; may be repeated", collect)
    .option("--base <branch>", "start from this local branch")
    .option("--max-cost <usd>", "make each run wait once it has spent this much", amountUsd)
    .option("--parallel <n>", "how many agents and checks run at once", wholeNumber(1, 256))
    .option("--detach", "return as soon as the runs are queued")
    .addOption(jsonOption())
    .action(async (given: string[], options: RunOptions) => {
      const specs = readSpecArguments(given);
      const api = await openServer(installation);
      await launch(api, await projectHere(api, options.repo), specs, options);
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
      await launch(api, project.id, [spec.id], options);
    });
}
