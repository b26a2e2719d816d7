import { allPages, type Api, clip, formatCost, oneLine, type RunView, type Spec } from "@railyard/core/api";
import type { Command } from "commander";
import { jsonOption, repoOption } from "../arguments.ts";
import { print, printJson, table } from "../output.ts";
import { inProject, projectsMeant } from "../project.ts";
import { runJson, runReport, statusText, specLabel } from "../run-report.ts";
import { type Installation, openServer } from "../server-process.ts";

interface ListOptions {
  repo?: string;
  all?: boolean;
  json?: boolean;
}

const allRuns = (api: Api, projectId: string, dismissed = false) =>
  allPages(async (before?: string) => {
    const { runs, nextBefore } = await api.listRuns({ projectId, dismissed, before, limit: 200 });
    return [runs, nextBefore];
  });

const allSpecs = (api: Api, projectId: string) =>
  allPages(async (after?: number) => {
    const { specs, nextAfter } = await api.listSpecs({ projectId, after });
    return [specs, nextAfter];
  });

export function addListCommands(program: Command, installation: Installation) {
  program
    .command("runs")
    .description("list the repository's runs, newest first; outside a repository, all runs")
    .argument("[run]", "show this one in full")
    .option("--all", "include those that were dismissed")
    .addOption(repoOption())
    .addOption(jsonOption())
    .action(async (runId: string | undefined, options: ListOptions) => {
      const api = await openServer(installation);
      if (runId !== undefined) {
        const run = await api.findRun({ runId });
        return options.json ? printJson({ runs: [runJson(run)] }) : print(runReport(run));
      }
      const projectIds = await projectsMeant(api, options.repo);
      const runs = (await Promise.all(projectIds.map((id) => allRuns(api, id, options.all))))
        .flat()
        .toSorted((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt));
      if (options.json) return printJson({ runs: runs.map(runJson) });
      if (runs.length === 0) return print("No runs yet. Start one with `railyard run SPEC`.");
      const row = (run: RunView) => [
        run.runId,
        statusText(run),
        formatCost(run.cost),
        run.branch ?? "-",
        `${specLabel(run)} ${clip(oneLine(run.title), 50)}`,
      ];
      print(table([["RUN", "STATUS", "COST", "BRANCH", "SPEC"], ...runs.map(row)]));
    });

  program
    .command("specs")
    .description("list the repository's specs")
    .addOption(repoOption())
    .addOption(jsonOption())
    .action(async (options: ListOptions) => {
      const { api, projectId } = await inProject(installation, options);
      const specs = await allSpecs(api, projectId);
      if (options.json) return printJson({ specs });
      if (specs.length === 0) return print("No specs yet. `railyard run SPEC` adds one.");
      const row = ({ id, status, priority, labels, title }: Spec) => [
        `#${id}`,
        status,
        priority,
        oneLine(labels.join(",")) || "-",
        oneLine(title),
      ];
      print(table([["SPEC", "STATUS", "PRIORITY", "LABELS", "TITLE"], ...specs.map(row)]));
    });
}
