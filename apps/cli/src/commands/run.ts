import { delimiter, dirname } from "node:path";
import { type Api, billingWords, oneLine } from "@railyard/core/api";
import type { Command } from "commander";
import { collect, jsonOption, wholeNumber } from "../arguments.ts";
import { dryRunReport } from "../dry-run-report.ts";
import { wrongCall } from "../exit.ts";
import { follow, type FollowOptions } from "../follow.ts";
import { type LaunchOptions, launchOptions, requestOf } from "../launch-options.ts";
import { colours, note, print, printJson, table } from "../output.ts";
import { callerVariables, placeHere } from "../project.ts";
import { plansFor } from "../repository-plans.ts";
import { specLabel } from "../run-report.ts";
import { type Installation, openServer } from "../server-process.ts";
import { readSpecArguments } from "../spec-argument.ts";

interface RunOptions extends LaunchOptions {
  ontoPr?: number;
  together?: boolean;
  dryRun?: boolean;
  in?: string[];
}

async function dryRun(api: Api, projectId: string, specs: (number | string)[], options: RunOptions) {
  if (specs.length > 1) throw wrongCall("A dry run shows one spec. Give one, or none for an example.");
  const shown = await api.dryRun({ ...requestOf(projectId, options), spec: specs[0], env: callerVariables() });
  return options.json ? printJson(shown) : print(dryRunReport(shown));
}

async function launch(
  installation: Installation,
  api: Api,
  { projectId, repositoryId }: { projectId: string; repositoryId?: string },
  specs: (number | string)[],
  options: RunOptions,
) {
  const request = { ...requestOf(projectId, options), repositoryId };
  const plans = await plansFor(api, request, specs, options.in);
  const [{ settings, providerName }] = plans;
  const { runs, cast } = await api.startRuns({
    ...request,
    specs,
    together: options.together,
    repositoryIds: options.in,
    targetPrNumber: options.ontoPr,
    env: callerVariables(plans.flatMap(({ variables }) => variables)),
    reuseFetch: true,
  });

  const commands = (plan: (typeof plans)[number], key: "setup" | "checks") =>
    `${plan.label}${plan.settings[key].map(({ run }) => oneLine(run)).join("; ")} (${plan.sources[key]})`;
  const describe = ({ provider, model, billing }: typeof cast.lead, name = provider) =>
    [name, model, billingWords[billing]].filter(Boolean).join(", ");
  const rows = [
    ...plans.map(({ base, label }) => [
      "Base",
      runs[0]?.prUrl ?? `${label}${base.branch} at ${base.commit.slice(0, 7)}`,
    ]),
    ...(settings.profile ? [["Profile", settings.profile]] : []),
    ["Agent", `${options.race ? "a race" : describe(cast.lead, providerName)}, ${settings.loop} loop`],
    ...Object.values(cast.candidates).map((agent) => ["", describe(agent)]),
    ...Object.entries(cast.roles).map(([role, agent]) => ["", `${role}: ${describe(agent)}`]),
    ...(cast.fallback ? [["Fallback", describe(cast.fallback)]] : []),
    ...(cast.strong ? [["Strong", describe(cast.strong)]] : []),
    ...(settings.writeScope.length > 0 ? [["Scope", oneLine(settings.writeScope.join(", "))]] : []),
    ...plans.filter((plan) => plan.settings.setup.length > 0).map((plan) => ["Set-up", commands(plan, "setup")]),
    ...plans.map((plan) => [
      "Checks",
      plan.settings.checks.length > 0 ? commands(plan, "checks") : `${plan.label}none, so the work will be unverified`,
    ]),
    ...runs.map((run) => [specLabel(run), `${oneLine(run.title)} (${run.runId})`]),
  ];
  note(colours.dim(table(rows)) + (options.detach ? "" : "\n"));
  await follow(installation, api, runs, options);
}

export function addRunCommands(program: Command, installation: Installation) {
  launchOptions(program.command("run"))
    .summary("implement specs, each on a branch of its own")
    .description("Implement specs, each on a branch of its own. Ctrl-C cancels them and keeps their work.")
    .argument("[spec...]", "a Markdown file, a spec's number, or the work in words (in quotes)")
    .option("--dry-run", "show each step with its prompt, and run and spend nothing")
    .option("--in <repository>", "a repository of the project to work in, by name; may be repeated", collect)
    .option("--onto-pr <number>", "add the work to this open pull request", wholeNumber(1))
    .option("--together", "run the specs in turn, as one delivery with a commit for each")
    .action(async (given: string[], options: RunOptions) => {
      if (given.length === 0 && options.loop === undefined && !options.dryRun)
        throw wrongCall(
          "Give a spec: a file, a number, or the work in words. Only a loop that names none runs without.",
        );
      const specs = readSpecArguments(given);
      const api = await openServer(installation);
      const place = await placeHere(api, options.repo);
      await (options.dryRun
        ? dryRun(api, place.projectId, specs, options)
        : launch(installation, api, place, specs, options));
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
      await launch(installation, api, { projectId: project.id }, [spec.id], options);
    });
}
