import { realpathSync } from "node:fs";
import { relative, resolve } from "node:path";
import { allPages, formatCost, MAX_FILE_BYTES, plainText } from "@railyard/core/api";
import type { Command } from "commander";
import { type AgentOptions, errandOptions } from "../agent-options.ts";
import { jsonOption, repoOption, specNumber, wholeNumber } from "../arguments.ts";
import { changedReport, matchesReport, pathText, storyReport } from "../code-report.ts";
import { errandRequest } from "../errand-request.ts";
import { colours, note, print, printJson } from "../output.ts";
import { placeHere, type ProjectOptions } from "../project.ts";
import { type Installation, openServer } from "../server-process.ts";
import { readTextFile } from "../text-file.ts";

type Options = ProjectOptions & { in?: string };

const MARKS = { folder: "/", repository: "/ (a repository of its own)", link: " (a link)", file: "" };

function answer(options: Options, value: { partial?: string[]; [field: string]: unknown }, text: string) {
  if (options.json) return printJson(value);
  print(text);
  for (const gap of value.partial ?? []) note(colours.yellow(`Partial: ${plainText(gap)}`));
}

export function addCodeCommands(program: Command, installation: Installation) {
  const group = program
    .command("code")
    .description("explore the project's checkouts, and see which spec and run changed a file")
    .addHelpText("after", "\nA path starts at the repository's root, unless it begins with ./, ../ or /.");
  const command = (name: string, description: string) =>
    group
      .command(name)
      .description(description)
      .option("--in <repository>", "one of the project's repositories, by name")
      .addOption(repoOption())
      .addOption(jsonOption());

  async function open(options: Options, given = "") {
    const api = await openServer(installation);
    const { projectId, repositoryId: here } = await placeHere(api, options.repo);
    const { repositories } = await api.getProject({ projectId });
    const repositoryId = options.in ?? here;
    const root = (repositories.find(({ id, name }) => [id, name].includes(repositoryId ?? "")) ?? repositories[0])
      ?.path;
    const isLocal = root !== undefined && /^(\.\.?(\/|$)|\/)/.test(given);
    const path = isLocal ? relative(root, resolve(realpathSync("."), given)) : given.replace(/\/$/, "");
    const scope = { projectId, repositoryId: options.in };
    return { api, root, scope, file: { projectId, repositoryId, path }, several: repositories.length > 1 };
  }

  command("ls", "list a folder")
    .argument("[folder]")
    .action(async (folder: string | undefined, options: Options) => {
      const { api, file } = await open(options, folder);
      const entries = await allPages(async (offset: number = 0) => {
        const page = await api.listFolder({ ...file, offset });
        return [page.entries, page.nextOffset];
      });
      const lines = entries.map(({ path, type }) => pathText(path) + MARKS[type]);
      answer(options, { entries }, lines.join("\n") || "Nothing to show.");
    });

  for (const [name, within, description] of [
    ["find", "names", "find files by words of their paths, in all repositories"],
    ["grep", "text", "find a literal text, in all repositories"],
  ] as const)
    command(name, description)
      .argument("<text>")
      .option("--match-case", "tell capital letters from small ones")
      .action(async (text: string, options: Options & { matchCase?: boolean }) => {
        const { api, scope, several } = await open(options);
        const found = await api.searchCode({ ...scope, text, in: within, matchCase: options.matchCase });
        answer(options, found, matchesReport(found.files, several) || "Nothing matches.");
      });

  command("show", "print a file, and the hash that an edit needs")
    .argument("<path>")
    .option("--raw", "keep control characters, which a terminal would obey")
    .action(async (path: string, options: Options & { raw?: boolean }) => {
      const { api, file } = await open(options, path);
      const found = await api.readCodeFile(file);
      if (options.json) return printJson(found);
      const text = options.raw ? found.text : plainText(found.text);
      process.stdout.write(text);
      if (!options.raw && text !== found.text.replaceAll("\r\n", "\n"))
        note("Control characters were left out. --raw keeps them.");
      note(colours.dim(`Hash: ${found.hash}`));
    });

  command("edit", "replace the text of an existing file in your checkout; nothing is committed or verified")
    .argument("<path>")
    .requiredOption("--hash <sha256>", "the hash that `show` printed")
    .requiredOption("--from <file>", "a file with the new text")
    .action(async (path: string, options: Options & { hash: string; from: string }) => {
      const text = readTextFile(options.from, { code: "file_too_large", maxCharacters: MAX_FILE_BYTES });
      const { api, root, file } = await open(options, path);
      const { text: _text, ...saved } = await api.editCodeFile({ ...file, expectedHash: options.hash, text });
      answer(options, saved, `Wrote ${pathText(`${root}/${saved.path}`)}, without committing. Hash: ${saved.hash}`);
    });

  command("changed", "the files that runs have changed, deleted ones too, latest first")
    .option("--spec <number>", "only by this spec", specNumber)
    .option("--run <run>", "only by this run")
    .option("--offset <n>", "skip this many", wholeNumber(0))
    .action(async (options: Options & { spec?: number; run?: string; offset?: number }) => {
      const { api, scope, several } = await open(options);
      const { spec: specId, run: runId, offset } = options;
      const found = await api.listChangedFiles({ ...scope, specId, runId, offset });
      answer(options, found, found.files.length > 0 ? changedReport(found.files, several) : "No changed files.");
      if (found.nextOffset !== null) note(`There are more. Add --offset ${found.nextOffset}.`);
    });

  command("story", "the runs that changed a file, oldest first; with a run, its patch")
    .argument("<path>")
    .argument("[run]")
    .action(async (path: string, runId: string | undefined, options: Options) => {
      const { api, file } = await open(options, path);
      if (runId === undefined) {
        const story = await api.getFileStory(file);
        const none = `No run that has ended changed ${pathText(file.path)}.`;
        return answer(options, story, story.chapters.length > 0 ? storyReport(story.chapters, file.path) : none);
      }
      const change = await api.getFileChange({ ...file, runId });
      const explained = change.explanation && `Explained by a model: ${change.explanation.text}`;
      const parts = [storyReport([change.chapter], file.path), explained, change.hunks];
      answer(options, change, plainText(parts.filter(Boolean).join("\n\n")));
    });

  errandOptions(command("explain", "have a model explain what a run did to a file; each patch is paid for once"))
    .argument("<path>")
    .argument("<run>")
    .option("--over-budget", "go past this month's budget for explanations")
    .action(async (path: string, runId: string, options: Options & AgentOptions & { overBudget?: true }) => {
      const { api, file } = await open(options, path);
      const { explanation: known } = await api.getFileChange({ ...file, runId });
      // What is known needs no provider, and no fetch of the base.
      const request = known ? {} : await errandRequest(api, file.projectId, options);
      for await (const item of api.explainFileChange({ ...request, ...file, runId, overBudget: options.overBudget })) {
        const { text, cost, provider } = item.explanation;
        answer(options, item, plainText(text));
        note(
          colours.dim(
            item.cached ? "Written earlier, so it cost nothing now." : `Cost: ${formatCost(cost)} (${provider})`,
          ),
        );
      }
    });
}
