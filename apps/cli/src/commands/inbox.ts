import { clip, count, firstLine, type InboxItem, oneLine } from "@railyard/core/api";
import type { Command } from "commander";
import { jsonOption, type JsonOptions } from "../arguments.ts";
import { colours, print, printJson } from "../output.ts";
import { type Installation, openServer } from "../server-process.ts";

export function addInboxCommand(program: Command, installation: Installation) {
  program
    .command("inbox")
    .description("list what needs you, in all projects, each with its next step")
    .addOption(jsonOption())
    .action(async ({ json }: JsonOptions) => {
      const api = await openServer(installation);
      const { items, underWay } = await api.getInbox();
      if (json) return printJson({ items });
      const { projects } = await api.listProjects();
      const render = ({ kind, projectId, title, message, next }: InboxItem) => {
        const project = projects.find(({ id }) => id === projectId)?.name ?? "all projects";
        return [
          `${colours.bold(kind)}  ${oneLine(title)}  ${colours.dim(oneLine(project))}`,
          `  ${clip(oneLine(firstLine(message)), 300)}`,
          `  ${oneLine(next)}`,
        ].join("\n");
      };
      const rest = underWay.length > 0 ? [`${count(underWay.length, "run")} under way.`] : [];
      print([...(items.length > 0 ? items.map(render) : ["Nothing needs you."]), ...rest].join("\n\n"));
    });
}
