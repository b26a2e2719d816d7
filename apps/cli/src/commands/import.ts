import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import {
  count,
  encodeAttachments,
  encodeFiles,
  listSome,
  type Meanings,
  messageOf,
  oneLine,
  refuse,
} from "@railyard/core/api";
import type { Command } from "commander";
import { assignment, jsonOption, repoOption } from "../arguments.ts";
import { wrongCall } from "../exit.ts";
import { importReport } from "../import-report.ts";
import { attachmentsFolderOf, fileBelow, filesAt } from "../local-files.ts";
import { note, print, printJson } from "../output.ts";
import { inProject, type ProjectOptions } from "../project.ts";
import type { Installation } from "../server-process.ts";
import { statOf } from "../text-file.ts";

interface ImportOptions extends ProjectOptions, Meanings {
  dryRun?: boolean;
  format?: string;
  attachments?: string;
}

async function importFrom(installation: Installation, path: string, options: ImportOptions) {
  const { format, dryRun, status, priority } = options;
  if (options.attachments !== undefined && !statOf(options.attachments)?.isDirectory())
    throw wrongCall(`There is no folder ${options.attachments}. Check the path.`);
  const { api, projectId } = await inProject(installation, options);
  const { importers } = await api.listImporters();
  const { files, links } = filesAt(path, [...new Set(importers.flatMap(({ extensions }) => extensions))]);
  const request = { projectId, files: await encodeFiles(files), format, meanings: { status, priority } };
  const folder = options.attachments ?? attachmentsFolderOf(path);
  const missing = folder === undefined ? [] : (await api.importSpecs({ ...request, dryRun: true })).missingFiles;
  const attachments = await encodeAttachments(files, missing, (below) => fileBelow(folder ?? "", below));
  const report = await api.importSpecs({ ...request, attachments, dryRun });
  if (links.length > 0) report.skipped.push({ where: listSome(links, 3), reason: "Links are not followed." });
  return options.json ? printJson(report) : print(importReport(report));
}

interface ExportOptions extends ProjectOptions {
  format?: string;
  force?: boolean;
}

function save(target: string, files: { name: string; text: string }[], isFolder: boolean, force = false) {
  const isTaken = statOf(target)?.isDirectory() ? !isFolder || readdirSync(target).length > 0 : existsSync(target);
  if (isTaken && !force)
    throw refuse("invalid_import", `${target} exists already. Name another, or add --force to write over it.`);
  try {
    if (isFolder) mkdirSync(target, { recursive: true });
    for (const { name, text } of files) writeFileSync(isFolder ? join(target, basename(name)) : target, text);
  } catch (error) {
    throw refuse(
      "invalid_import",
      `${target} cannot be written (${messageOf(error)}). Check the path and its permissions.`,
    );
  }
}

async function exportTo(installation: Installation, target: string | undefined, options: ExportOptions) {
  const { api, projectId } = await inProject(installation, options);
  const formats = (await api.listImporters()).importers.filter(({ exports }) => exports);
  const extension = extname(target ?? "specs.json")
    .slice(1)
    .toLowerCase();
  const format = options.format?.toLowerCase() ?? (extension || "markdown");
  const { specs, files, notes } = await api.exportSpecs({ projectId, format });
  const isFolder = formats.some(({ id, exports }) => id === format && exports === "folder");
  for (const one of notes) note(oneLine(one));
  if (target === undefined) {
    if (options.json) return printJson({ specs, files, notes });
    if (isFolder) throw wrongCall(`The format ${format} makes a folder. Name one.`);
    return void process.stdout.write(files.map(({ text }) => text).join(""));
  }
  save(target, files, isFolder, options.force);
  return options.json
    ? printJson({ specs, path: target, notes })
    : print(`Exported ${count(specs, "spec")} to ${target}.`);
}

export function addImportCommands(program: Command, installation: Installation) {
  program
    .command("import")
    .description("add a backlog from CSV (Jira, Linear), Markdown, OpenSpec or specrails")
    .argument("<file>", "a file or a folder")
    .option("--dry-run", "show what would be imported, and change nothing")
    .option("--format <id>", "csv, markdown, openspec, specrails, json, or a plugin's (default: by the files)")
    .option("--status <word=status>", 'what a status there means here, as in "QA=done"; may be repeated', assignment)
    .option("--priority <word=priority>", 'the same for a priority, as in "P1=critical"', assignment)
    .option("--attachments <dir>", "where the attachments are (default: `attachments` beside the file)")
    .addOption(repoOption())
    .addOption(jsonOption())
    .action((path: string, options: ImportOptions) => importFrom(installation, path, options));

  program
    .command("export")
    .description("save the backlog, in a form that `import` reads")
    .argument("[file]", "a .json or .csv file, or a folder for Markdown (default: standard output)")
    .option("--format <id>", "json, csv, markdown, or a plugin's (default: by the name, else json)")
    .option("--force", "write over what is there")
    .addOption(repoOption())
    .addOption(jsonOption())
    .action((target: string | undefined, options: ExportOptions) => exportTo(installation, target, options));
}
