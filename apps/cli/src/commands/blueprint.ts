import { resolve } from "node:path";
import { type Api, type BlueprintView, oneLine, refuse } from "@railyard/core/api";
import type { Command } from "commander";
import { type AgentOptions, backgroundOptions } from "../agent-options.ts";
import { jsonOption, repoOption } from "../arguments.ts";
import { blueprintReport } from "../blueprint-report.ts";
import { errandFields } from "../errand-request.ts";
import { EXIT } from "../exit.ts";
import { colours, note, print, printJson, table } from "../output.ts";
import { callerVariables, inProject, type ProjectOptions } from "../project.ts";
import { type Installation, openServer } from "../server-process.ts";

type Asking = ProjectOptions & AgentOptions & { detach?: boolean };
type Showing = ProjectOptions & { full?: boolean };

function report(blueprint: BlueprintView, { json, full }: Showing) {
  if (blueprint.failure) process.exitCode = EXIT.failed;
  return json ? printJson(blueprint) : print(blueprintReport(blueprint, full));
}

async function follow(api: Api, blueprintId: string, options: Showing) {
  let last: BlueprintView | undefined;
  let said = "";
  for await (const next of api.watchBlueprint({ blueprintId })) {
    last = next;
    const written = next.drafts.filter(({ description }) => description).length;
    const line =
      next.working && next.drafts.length > 0 ? `${written} of ${next.drafts.length} specs are written` : said;
    if (line !== said) note(colours.dim((said = line)));
  }
  report(last ?? (await api.getBlueprint({ blueprintId })), options);
}

async function requestFor(api: Api, blueprintId: string | undefined, options: AgentOptions) {
  const fields = errandFields(options);
  const { variables } = await api.planBlueprint({ ...fields, blueprintId, env: callerVariables() });
  return { ...fields, env: callerVariables(variables) };
}

async function ask(
  api: Api,
  blueprintId: string | undefined,
  options: Asking,
  begin: (request: Awaited<ReturnType<typeof requestFor>>) => Promise<BlueprintView>,
) {
  const begun = await begin(await requestFor(api, blueprintId, options));
  if (options.detach) return options.json ? printJson(begun) : print(begun.id);
  note(colours.dim(`It goes on if you leave. \`railyard blueprint show ${begun.id}\` shows the result.`));
  return follow(api, begun.id, options);
}

const below = (parent: Command, name: string, description: string, isDefault = false) =>
  parent.command(name, { isDefault }).description(description).addOption(jsonOption());

function addMilestoneCommands(program: Command, installation: Installation) {
  async function blueprintHere(options: ProjectOptions) {
    const { api, projectId } = await inProject(installation, options);
    const [found] = (await api.listBlueprints({ projectId })).blueprints;
    if (found) return { api, blueprintId: found.id };
    throw refuse(
      "blueprint_not_found",
      "This project has no blueprint, and so no milestones. `railyard new` makes one that has.",
    );
  }
  const milestone = program.command("milestone").description("show the milestones' progress, or plan the next");
  below(milestone, "list", "show each milestone's progress", true)
    .addOption(repoOption())
    .action(async (options: ProjectOptions) => {
      const { api, blueprintId } = await blueprintHere(options);
      const blueprint = await api.getBlueprint({ blueprintId });
      return options.json ? printJson(blueprint) : print(blueprintReport(blueprint));
    });
  backgroundOptions(
    below(milestone, "plan", "have the next milestone's specs written from the code; these are paid calls"),
  )
    .argument("[note]", "begin afresh, and heed this")
    .addOption(repoOption())
    .action(async (text: string | undefined, options: Asking) => {
      const { api, blueprintId } = await blueprintHere(options);
      await ask(api, blueprintId, options, (request) => api.planMilestone({ ...request, blueprintId, note: text }));
    });
}

export function addBlueprintCommands(program: Command, installation: Installation) {
  backgroundOptions(below(program, "new", "begin the interview about a new project; this is a paid call"))
    .argument("<idea>", "in quotes")
    .action(async (idea: string, options: Asking) => {
      const api = await openServer(installation);
      await ask(api, undefined, options, (request) => api.startBlueprint({ ...request, idea }));
    });

  const group = program.command("blueprint").description("go on from `railyard new` to a project");
  const onOne = (name: string, description: string) => below(group, name, description).argument("<blueprint>");

  below(group, "list", "list the blueprints", true).action(async ({ json }: ProjectOptions) => {
    const { blueprints } = await (await openServer(installation)).listBlueprints();
    if (json) return printJson({ blueprints });
    if (blueprints.length === 0) return print('There is none. Begin one with `railyard new "IDEA"`.');
    const rows = blueprints.map(({ id, projectId, title }) => [id, projectId ? "yes" : "no", oneLine(title)]);
    print(table([["BLUEPRINT", "CREATED", "TITLE"], ...rows]));
  });

  onOne("show", "wait for the model, and show the blueprint, the interview and the drafted specs").action(
    async (blueprintId: string, options: Showing) =>
      follow(await openServer(installation), blueprintId, { ...options, full: true }),
  );

  backgroundOptions(onOne("say", "answer in the interview; this is a paid call"))
    .argument("[text]", "in quotes; without it, the last message is tried again")
    .action(async (blueprintId: string, text: string | undefined, options: Asking) => {
      const api = await openServer(installation);
      await ask(api, blueprintId, options, (request) => api.answerBlueprint({ ...request, blueprintId, text }));
    });

  backgroundOptions(onOne("specs", "have the next milestone's specs written, or go on with that; these are paid calls"))
    .argument("[note]", "begin afresh, and heed this")
    .action(async (blueprintId: string, text: string | undefined, options: Asking) => {
      const api = await openServer(installation);
      await ask(api, blueprintId, options, (request) => api.planMilestone({ ...request, blueprintId, note: text }));
    });

  onOne("create", "make the folder, the repository, the project and its specs; run it again to finish")
    .argument("[folder]", "new or empty")
    .option("--github <[owner/]name>", "also make this private repository, and push to it")
    .option("--no-github", "give up a repository that could not be made")
    .action(async (blueprintId: string, folder: string | undefined, options: Showing & { github?: string | false }) => {
      const api = await openServer(installation);
      const { env } = await requestFor(api, blueprintId, {});
      const { github: name } = options;
      const remote = name === undefined ? undefined : name === false ? null : { name };
      report(await api.createProject({ blueprintId, folder: folder && resolve(folder), remote, env }), options);
    });

  onOne("stop", "end the model's work, and keep what it has answered").action(
    async (blueprintId: string, options: Showing) =>
      report(await (await openServer(installation)).stopBlueprint({ blueprintId }), options),
  );

  onOne("delete", "delete a blueprint that has no project").action(async (blueprintId: string, { json }: Showing) => {
    const deleted = await (await openServer(installation)).deleteBlueprint({ blueprintId });
    return json ? printJson(deleted) : print(`Deleted ${blueprintId}.`);
  });

  addMilestoneCommands(program, installation);
}
