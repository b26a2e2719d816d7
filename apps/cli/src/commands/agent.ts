import { basename, extname } from "node:path";
import {
  type CustomAgent,
  type ErrandItem,
  formatCost,
  MAX_AGENT_CHARACTERS,
  oneLine,
  plainText,
  readAgentFile,
  toAgentName,
} from "@railyard/core/api";
import type { Command } from "commander";
import { type AgentOptions, errandOptions } from "../agent-options.ts";
import { wholeNumber } from "../arguments.ts";
import { errandRequest } from "../errand-request.ts";
import { colours, minute, note, print, printJson, table } from "../output.ts";
import { inProject, type ProjectOptions } from "../project.ts";
import { type Installation, openServer } from "../server-process.ts";
import { projectSubcommandsOf } from "../subcommands.ts";
import { readTextFile } from "../text-file.ts";

type Asking = ProjectOptions & AgentOptions & { save?: boolean };

const versionNumber = wholeNumber(1);
const readAgent = (path: string) => readTextFile(path, { code: "invalid_agent", maxCharacters: MAX_AGENT_CHARACTERS });

function noteSaved({ name, version, ignored }: CustomAgent) {
  note(`Saved "${name}" as version ${version}.`);
  if (ignored.length > 0) note(`These fields of its front matter have no effect here: ${ignored.join(", ")}.`);
}

const reportSaved = (agent: CustomAgent, { json }: ProjectOptions) => (json ? printJson(agent) : noteSaved(agent));

/** The answer is printed before anything is saved, so that a refusal to save does not lose it. */
async function answer(
  items: AsyncIterable<ErrandItem>,
  options: Asking,
  save?: (markdown: string) => Promise<CustomAgent>,
) {
  for await (const item of items) {
    if (item.type === "progress") {
      note(colours.dim(oneLine(item.text)));
      continue;
    }
    if (options.json) printJson(item);
    else print(plainText(item.text).trimEnd());
    note(colours.dim(`Cost: ${formatCost(item.cost)} (${item.agent.provider})`));
    if (save && options.save) noteSaved(await save(item.text));
    else if (save) note("This is a proposal. To keep it, put it in a file for `railyard agent save`.");
  }
}

export function addAgentCommands(program: Command, installation: Installation) {
  const agent = program
    .command("agent")
    .description("custom agents: instructions in Markdown that a profile gives to a role");
  const command = projectSubcommandsOf(agent);

  command("list", "the project's custom agents").action(async (options: ProjectOptions) => {
    const { api, projectId } = await inProject(installation, options);
    const { agents } = await api.listAgents({ projectId });
    if (options.json) return printJson({ agents });
    if (agents.length === 0)
      return print("There are no custom agents. `railyard agent templates` lists some to start from.");
    const rows = agents.map((one) => [one.name, `${one.version}`, one.usedBy.join(",") || "-", one.description]);
    print(plainText(table([["AGENT", "VERSION", "PROFILES", "DESCRIPTION"], ...rows])));
  });

  command("templates", "built-in agents to start from").action(async (options: ProjectOptions) => {
    const { templates } = await (await openServer(installation)).listAgentTemplates();
    const rows = templates.map(({ name, role, description }) => [name, role, description]);
    return options.json ? printJson({ templates }) : print(table([["TEMPLATE", "ROLE", "DESCRIPTION"], ...rows]));
  });

  command("show", "print an agent's Markdown")
    .argument("<name>")
    .argument("[version]", "an earlier one", versionNumber)
    .action(async (name: string, version: number | undefined, options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      const found = await api.getAgent({ projectId, name, version });
      return options.json ? printJson(found) : print(plainText(found.markdown).trimEnd());
    });

  command("versions", "an agent's versions")
    .argument("<name>")
    .action(async (name: string, options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      const { versions } = await api.getAgent({ projectId, name });
      const rows = versions.map(({ version, createdAt }) => [`${version}`, minute(createdAt)]);
      return options.json ? printJson({ versions }) : print(table([["VERSION", "SAVED"], ...rows]));
    });

  command("create", "make an agent from a file, a template or another agent")
    .argument("[name]", "default: that of its front matter, its file or its template")
    .option("--file <path>", "Markdown, such as one of Claude Code's agent files")
    .option("--template <name>", "`railyard agent templates` lists them")
    .option("--copy <name>", "another of the project's agents")
    .action(
      async (
        given: string | undefined,
        options: ProjectOptions & { file?: string; template?: string; copy?: string },
      ) => {
        const { file, template, copy: copyOf } = options;
        const markdown = file === undefined ? undefined : readAgent(file);
        const own = file && (readAgentFile(markdown ?? "").name || toAgentName(basename(file, extname(file))));
        const { api, projectId } = await inProject(installation, options);
        reportSaved(
          await api.createAgent({ projectId, name: given ?? (own || undefined), markdown, template, copyOf }),
          options,
        );
      },
    );

  command("save", "save a file as an agent's next version")
    .argument("<name>")
    .argument("<file>")
    .action(async (name: string, file: string, options: ProjectOptions) => {
      const markdown = readAgent(file);
      const { api, projectId } = await inProject(installation, options);
      reportSaved(await api.saveAgent({ projectId, name, markdown }), options);
    });

  command("restore", "save an earlier version again, as the newest")
    .argument("<name>")
    .argument("<version>", "`railyard agent versions` lists them", versionNumber)
    .action(async (name: string, version: number, options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      reportSaved(await api.restoreAgent({ projectId, name, version }), options);
    });

  command("delete", "delete an agent with all its versions")
    .argument("<name>")
    .action(async (name: string, options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      const result = await api.deleteAgent({ projectId, name });
      return options.json ? printJson(result) : print(`Deleted "${name}".`);
    });

  errandOptions(command("generate", "have a model propose an agent; this is a paid call"))
    .argument("<description>", "what it is for, in quotes")
    .option("--save", "save it, under the name in its front matter")
    .action(async (description: string, options: Asking) => {
      const { api, projectId } = await inProject(installation, options);
      const items = api.generateAgent({ ...(await errandRequest(api, projectId, options)), description });
      await answer(items, options, (markdown) => api.createAgent({ projectId, markdown }));
    });

  errandOptions(command("refine", "have a model propose a better version; this is a paid call"))
    .argument("<name>")
    .argument("[request]", "what should change, in quotes")
    .option("--save", "save it as the next version")
    .action(async (name: string, request: string | undefined, options: Asking) => {
      const { api, projectId } = await inProject(installation, options);
      const { markdown, version: expectedVersion } = await api.getAgent({ projectId, name });
      const items = api.refineAgent({ ...(await errandRequest(api, projectId, options)), markdown, request });
      await answer(items, options, (proposal) =>
        api.saveAgent({ projectId, name, markdown: proposal, expectedVersion }),
      );
    });

  errandOptions(command("try", "give an agent a sample task, without changing a file; this is a paid call"))
    .argument("<name>")
    .argument("<task>", "in quotes")
    .action(async (name: string, task: string, options: Asking) => {
      const { api, projectId } = await inProject(installation, options);
      const { markdown } = await api.getAgent({ projectId, name });
      await answer(api.tryAgent({ ...(await errandRequest(api, projectId, options)), markdown, task }), options);
    });
}
