import { resolve } from "node:path";
import { oneLine, type Project } from "@railyard/core/api";
import type { Command } from "commander";
import { print, printJson, table } from "../output.ts";
import { inProject, type ProjectOptions } from "../project.ts";
import type { Installation } from "../server-process.ts";
import { projectSubcommandsOf } from "../subcommands.ts";

function report({ repositories }: Project, { json }: ProjectOptions) {
  if (json) return printJson({ repositories });
  const rows = repositories.map(({ name, path }, index) => [index === 0 ? `${name} (primary)` : name, oneLine(path)]);
  print(table([["REPOSITORY", "FOLDER"], ...rows]));
}

export function addRepoCommands(program: Command, installation: Installation) {
  const group = program
    .command("repo")
    .description("the repositories of a project, which one spec can change together");
  const command = projectSubcommandsOf(group);

  command("list", "the project's repositories").action(async (options: ProjectOptions) => {
    const { api, projectId } = await inProject(installation, options);
    report(await api.getProject({ projectId }), options);
  });

  command("add", "add a repository to this project")
    .argument("<folder>")
    .option("--name <name>", "the folder that runs see it in; by default, that of its checkout")
    .action(async (folder: string, options: ProjectOptions & { name?: string }) => {
      const { api, projectId } = await inProject(installation, options);
      report(await api.addRepository({ projectId, path: resolve(folder), name: options.name }), options);
    });

  command("rename", "rename a repository, and with it the folder that runs see it in")
    .argument("<repository>")
    .argument("<name>")
    .action(async (repositoryId: string, name: string, options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      report(await api.renameRepository({ projectId, repositoryId, name }), options);
    });

  command("remove", "take a repository out of the project; its files stay as they are")
    .argument("<repository>")
    .action(async (repositoryId: string, options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      report(await api.removeRepository({ projectId, repositoryId }), options);
    });
}
