import { oneLine, refuse, type SpecView } from "@railyard/core/api";
import type { Command } from "commander";
import { collect, specNumber, specNumbers } from "../arguments.ts";
import { attachFiles } from "../attach-files.ts";
import { EXIT, wrongCall } from "../exit.ts";
import { writeNewFile } from "../new-file.ts";
import { print, printJson, table } from "../output.ts";
import { inProject, placeHere, type ProjectOptions } from "../project.ts";
import type { Installation } from "../server-process.ts";
import { readSpecArgument } from "../spec-argument.ts";
import { describeIssue, markdownOf, noteAdvice, printSpec } from "../spec-report.ts";
import { projectSubcommandsOf } from "../subcommands.ts";
import { addWritingCommands } from "./spec-writing.ts";

interface AddOptions extends ProjectOptions {
  draft?: boolean;
  attach?: string[];
  in?: string[];
  label?: string[];
  needs?: number[];
}

function report(spec: SpecView, what: string, { json }: ProjectOptions) {
  if (json) return printJson(spec);
  print(`${what} #${spec.id} ${oneLine(spec.title)} (${spec.status})`);
  noteAdvice(spec);
}

function textOf(argument: string) {
  const text = readSpecArgument(argument);
  if (typeof text === "number") throw wrongCall("Give a Markdown file, or the work in words, and not a number.");
  return text;
}

export function addSpecCommands(program: Command, installation: Installation) {
  const group = program.command("spec").description("write, edit and split specs; `railyard specs` lists them");
  const command = projectSubcommandsOf(group);
  const onSpec = (name: string, description: string) =>
    command(name, description).argument("<spec>", "its number", specNumber);

  command("add", "save a spec as it is written, without running it")
    .argument("<text>", "a Markdown file, or words in quotes")
    .option("--draft", "keep it out of launches until it is made ready")
    .option("--attach <file>", "may be repeated", collect)
    .option("--label <label>", "beside those of its front matter; may be repeated", collect)
    .option("--needs <specs>", "its prerequisites, as in 3,4", specNumbers)
    .option("--in <repository>", "a repository that it changes, by name; may be repeated", collect)
    .action(async (argument: string, options: AddOptions) => {
      const text = textOf(argument);
      const { api, projectId } = await inProject(installation, options);
      const fields = await api.parseSpec({ text });
      const attachmentIds = await attachFiles(api, projectId, options.attach);
      const status = options.draft ? "draft" : "todo";
      const { repositoryId } = await placeHere(api, options.repo);
      const repositoryIds =
        options.in ?? fields.repositoryIds ?? (repositoryId === undefined ? undefined : [repositoryId]);
      const labels = [...(fields.labels ?? []), ...(options.label ?? [])];
      const prerequisites = options.needs ?? fields.prerequisites;
      const spec = { ...fields, attachmentIds, status, repositoryIds, labels, prerequisites } as const;
      report(await api.createSpec({ ...spec, projectId }), "Added", options);
    });

  onSpec("show", "print a spec, with advice on it")
    .option("--markdown", "only its text, as `railyard spec save` reads it")
    .action(async (specId: number, options: ProjectOptions & { markdown?: boolean }) => {
      const { api, projectId } = await inProject(installation, options);
      const spec = await api.getSpec({ projectId, specId });
      if (options.json) return printJson({ ...spec, tracking: await api.getSpecIssue({ projectId, specId }) });
      return options.markdown ? print(markdownOf(spec)) : printSpec(api, spec);
    });

  onSpec("save", "replace a spec's text")
    .argument("<text>", "a Markdown file, or words in quotes")
    .action(async (specId: number, argument: string, options: ProjectOptions) => {
      const text = textOf(argument);
      const { api, projectId } = await inProject(installation, options);
      report(await api.updateSpec({ ...(await api.parseSpec({ text })), projectId, specId }), "Saved", options);
    });

  onSpec("issue", "give a spec an issue in the project's tracker, unless it has one").action(
    async (specId: number, options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      const result = await api.createSpecIssue({ projectId, specId });
      if (!result.issue) process.exitCode = EXIT.failed;
      return options.json ? printJson(result) : print(describeIssue(result));
    },
  );

  onSpec("in", "say which of the project's repositories a spec changes")
    .argument("<repository...>", "their names")
    .action(async (specId: number, repositoryIds: string[], options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      report(await api.updateSpec({ projectId, specId, repositoryIds }), "Saved", options);
    });

  onSpec("needs", "say which specs have to be built before a spec; with none, it needs none")
    .argument("[prerequisite...]", "their numbers", specNumbers)
    .action(async (specId: number, prerequisites: number[], options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      report(await api.updateSpec({ projectId, specId, prerequisites }), "Saved", options);
    });

  onSpec("label", "give a spec these labels, in place of those that it has")
    .argument("[label...]")
    .action(async (specId: number, labels: string[], options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      report(await api.updateSpec({ projectId, specId, labels }), "Saved", options);
    });

  onSpec("ready", "let a draft be launched").action(async (specId: number, options: ProjectOptions) => {
    const { api, projectId } = await inProject(installation, options);
    const { status } = await api.getSpec({ projectId, specId });
    if (status !== "draft" && status !== "todo")
      throw refuse("invalid_spec", `#${specId} is ${status}, and no draft. \`railyard specs\` shows which are.`);
    report(await api.updateSpec({ projectId, specId, status: "todo" }), "Ready:", options);
  });

  addWritingCommands({ command, onSpec, report }, installation);

  onSpec("attach", "give a spec pictures, PDFs, tables or texts")
    .argument("<files...>")
    .action(async (specId: number, files: string[], options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      const spec = await api.getSpec({ projectId, specId });
      const attachmentIds = await attachFiles(api, projectId, files, spec.attachmentIds);
      report(await api.updateSpec({ projectId, specId, attachmentIds }), "Attached to", options);
    });

  onSpec("detach", "take an attachment off a spec")
    .argument("<attachment>", "its id, which `railyard spec show` gives")
    .action(async (specId: number, id: string, options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      const { attachmentIds: all } = await api.getSpec({ projectId, specId });
      if (!all.includes(id))
        throw refuse(
          "attachment_not_found",
          `#${specId} has no ${id}. \`railyard spec show ${specId}\` gives the ids.`,
        );
      const attachmentIds = all.filter((other) => other !== id);
      report(await api.updateSpec({ projectId, specId, attachmentIds }), "Detached from", options);
    });

  command("attachments", "list the project's attachments").action(async (options: ProjectOptions) => {
    const { api, projectId } = await inProject(installation, options);
    const { attachments } = await api.listAttachments({ projectId });
    if (options.json) return printJson({ attachments });
    if (attachments.length === 0) return print("There are no attachments. `railyard spec attach` adds one.");
    print(
      table([["ATTACHMENT", "BYTES", "NAME"], ...attachments.map(({ id, bytes, name }) => [id, `${bytes}`, name])]),
    );
  });

  command("download", "write an attachment to a new file")
    .argument("<attachment>")
    .argument("<file>")
    .action(async (attachmentId: string, file: string, options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      const { content, ...attachment } = await api.getAttachment({ projectId, attachmentId });
      writeNewFile(file, content);
      return options.json ? printJson(attachment) : print(`Wrote ${attachment.name} to ${oneLine(file)}.`);
    });

  command("erase", "delete an attachment that nothing uses from the data folder")
    .argument("<attachment>")
    .action(async (attachmentId: string, options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      const attachment = await api.removeAttachment({ projectId, attachmentId });
      return options.json ? printJson(attachment) : print(`Erased ${attachment.name}.`);
    });
}
