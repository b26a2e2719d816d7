import {
  allPages,
  type Api,
  clip,
  type CostReport,
  count,
  costCsv,
  ledgerCsv,
  formatCost,
  formatUsd,
  groupings,
  oneLine,
  tokensIn,
} from "@railyard/core/api";
import { type Command, Option } from "commander";
import { jsonOption, repoOption } from "../arguments.ts";
import { print, printJson, table } from "../output.ts";
import { projectIfAny } from "../project.ts";
import { type Installation, openServer } from "../server-process.ts";

interface CostOptions {
  by: CostReport["by"];
  from?: string;
  to?: string;
  all?: boolean;
  calls?: boolean;
  repo?: string;
  csv?: boolean;
  json?: boolean;
}

type Range = Pick<CostOptions, "from" | "to"> & { projectId?: string };

function costText({ from, to, timeZone, by, rows, total, mergedSpecs, costPerMergedSpec, budgets }: CostReport) {
  const subscribed = total.apiEquivalent.kind !== "none";
  const amount = (cost: typeof total.cost) => (cost.kind === "none" ? "-" : formatCost(cost));
  const row = (name: string, { calls, usage, cost, apiEquivalent }: typeof total) => [
    clip(oneLine(name), 50),
    `${calls}`,
    tokensIn(usage) > 0 ? tokensIn(usage).toLocaleString("en") : "-",
    amount(cost),
    ...(subscribed ? [amount(apiEquivalent)] : []),
  ];
  const head = [by.toUpperCase(), "CALLS", "TOKENS", "COST", ...(subscribed ? ["SUBSCRIPTION, AT API PRICES"] : [])];
  const standings = budgets.map(({ scope, period, limitUsd, spent, countedUsd, resetsAt }) => [
    scope === "project" ? `This project's ${period}` : `All projects' ${period}`,
    `${formatCost(spent)}${countedUsd > (spent.usd ?? 0) ? `, taken as ${formatUsd(countedUsd)},` : ""} of ${formatUsd(limitUsd)}`,
    `until ${resetsAt}`,
  ]);
  return [
    `${from} to ${to}, ${timeZone} time`,
    rows.length > 0 ? table([head, ...rows.map((one) => row(one.name, one)), row("Total", total)]) : "No calls.",
    costPerMergedSpec &&
      `${count(mergedSpecs, "spec")} merged: ${formatCost(costPerMergedSpec)} each, failed work included.`,
    table(standings),
  ]
    .filter(Boolean)
    .join("\n\n");
}

const wholeLedger = (api: Api, range: Range) =>
  allPages(async (after?: string) => {
    const { calls, nextAfter } = await api.listCalls({ ...range, after });
    return [calls, nextAfter];
  });

export function addCostCommand(program: Command, installation: Installation) {
  program
    .command("cost")
    .description("show what the repository's runs have cost, and how budgets stand; outside a repository, all runs")
    .addOption(new Option("--by <what>", "how to group it").choices(groupings).default("day"))
    .option("--from <yyyy-mm-dd>", "the first day (default: 30 days back)")
    .option("--to <yyyy-mm-dd>", "the last day (default: today)")
    .option("--all", "all projects")
    .option("--calls", "export every call, as CSV or with --json")
    .addOption(new Option("--csv", "print CSV").conflicts("json"))
    .addOption(repoOption())
    .addOption(jsonOption())
    .action(async ({ by, from, to, ...options }: CostOptions) => {
      const api = await openServer(installation);
      const range = { from, to, projectId: options.all ? undefined : await projectIfAny(api, options.repo) };
      if (options.calls) {
        const calls = await wholeLedger(api, range);
        return options.json ? printJson({ calls }) : void process.stdout.write(ledgerCsv(calls));
      }
      const report = await api.getCost({ ...range, by });
      if (options.csv) return void process.stdout.write(costCsv(report));
      return options.json ? printJson(report) : print(costText(report));
    });
}
