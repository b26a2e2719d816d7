import {
  type Api,
  formatCost,
  oneLine,
  plainText,
  type Profile,
  type ProfilePart,
  withValue,
} from "@railyard/core/api";
import { type Command, InvalidArgumentError } from "commander";
import { type CastOptions, castOptions } from "../agent-options.ts";
import { assignment, fromJson, wholeNumber } from "../arguments.ts";
import { wrongCall } from "../exit.ts";
import { duration, print, printJson, table } from "../output.ts";
import { inProject, type ProjectOptions } from "../project.ts";
import type { Installation } from "../server-process.ts";
import { projectSubcommandsOf } from "../subcommands.ts";
import { readTextFile } from "../text-file.ts";

type Definition = Parameters<Api["updateProfile"]>[0]["definition"];
type Rule = NonNullable<Definition["routing"]>[number];

interface Edits extends ProjectOptions, CastOptions {
  file?: string;
  description?: string;
  agent?: Record<string, string>;
  route?: Rule[];
  set?: Record<string, unknown>;
}

function agent(text: string, earlier: Edits["agent"]) {
  const [, role, name] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (role === undefined || name === undefined)
    throw new InvalidArgumentError("Give ROLE=AGENT, such as reviewer=security-reviewer.");
  return { ...earlier, [role]: name };
}

function route(text: string, earlier: Rule[] = []) {
  const [, labels, name] = /^(.+)=([^=]+)$/.exec(text) ?? [];
  if (labels === undefined) throw new InvalidArgumentError("Give LABELS=AGENT, such as ui,css=frontend-developer.");
  return [...earlier, { ...(labels === "*" ? { default: true } : { labels: labels.split(",") }), agent: name }];
}

function readDefinition(path: string) {
  const found = fromJson(readTextFile(path, { code: "invalid_profile", maxCharacters: 1_000_000 }));
  if (typeof found !== "object" || found === null || Array.isArray(found))
    throw wrongCall(`${path} holds no JSON object. \`railyard profile show NAME --json\` prints one.`);
  return "definition" in found ? found.definition : found;
}

/** The server validates the result. A new provider takes the model and the effort of the old one with it. */
function edited(before: Definition, edits: Edits) {
  const { provider, model, effort, fallback, strongRepair, description, route: routing } = edits;
  const changes = {
    ...(provider !== undefined && provider !== before.provider && { model: null, effort: null }),
    ...JSON.parse(JSON.stringify({ provider, model, effort, fallback, strongRepair, description, routing })),
    ...Object.fromEntries([
      ...Object.entries(edits.role ?? {}).flatMap(([role, wish]) => [
        [`roles.${role}.provider`, wish.provider],
        [`roles.${role}.model`, wish.model ?? null],
        ...(wish.provider === before.roles?.[role]?.provider ? [] : [[`roles.${role}.effort`, null]]),
      ]),
      ...Object.entries(edits.agent ?? {}).map(([role, name]) => [`roles.${role}.agent`, name]),
    ]),
  };
  let definition: unknown = edits.file === undefined ? before : readDefinition(edits.file);
  for (const [name, value] of [...Object.entries(changes), ...Object.entries(edits.set ?? {})])
    definition = withValue(definition, name.split("."), value);
  return (definition ?? {}) as Definition;
}

const describe = ({ provider, model, effort, agent: custom }: ProfilePart) =>
  [provider, model, effort && `${effort} effort`, custom && `as ${custom}`].filter(Boolean).join(", ");

function show({ name, definition }: Profile) {
  const { description, roles, routing, fallback, strongRepair } = definition;
  const rows = [
    ["Profile", description ? `${name}: ${oneLine(description)}` : name],
    ["Lead", describe(definition) || "as in the settings"],
    ...Object.entries(roles).map(([role, part]) => ["Role", `${role}: ${describe(part)}`]),
    ...routing.map((rule) => ["Route", `${rule.labels.join(", ") || "any other"} → ${rule.role}: ${describe(rule)}`]),
    ...(fallback ? [["Fallback", describe(fallback)]] : []),
    ...(strongRepair ? [["Strong repair", describe(strongRepair)]] : []),
  ];
  return plainText(table(rows));
}

export function addProfileCommands(program: Command, installation: Installation) {
  const profile = program.command("profile").description("named choices of who plays each role, and how they compare");
  const command = projectSubcommandsOf(profile);
  const editing = (name: string, description: string) =>
    castOptions(command(name, description).argument("<name>"))
      .option("--description <text>", "what it is for")
      .option("--agent <role=name>", "a custom agent for one role; may be repeated", agent)
      .option(
        "--route <labels=name>",
        "the developer's custom agent for specs with one of these labels, or * for the rest; may be repeated, and replaces all rules",
        route,
      )
      .option("--set <name=value>", "any field, such as roles.reviewer.effort=high; null removes it", assignment)
      .option("--file <path>", "start from this JSON, as `show --json` prints it");
  const report = (found: Profile, { json }: ProjectOptions) => (json ? printJson(found) : print(show(found)));

  command("list", "the project's profiles").action(async (options: ProjectOptions) => {
    const { api, projectId } = await inProject(installation, options);
    const { profiles, usual } = await api.listProfiles({ projectId });
    if (options.json) return printJson({ profiles, usual });
    if (profiles.length === 0) return print("There are no profiles. Make one with `railyard profile create NAME`.");
    const rows = profiles.map(({ name, definition }) => [
      name === usual ? `${name} (in use)` : name,
      describe(definition) || "-",
      oneLine(definition.description),
    ]);
    print(plainText(table([["PROFILE", "LEAD", "DESCRIPTION"], ...rows])));
  });

  command("show", "one profile")
    .argument("<name>")
    .action(async (name: string, options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      report(await api.getProfile({ projectId, name }), options);
    });

  editing("create", "make a profile; one named default is used where none is named").action(
    async (name: string, edits: Edits) => {
      const { api, projectId } = await inProject(installation, edits);
      report(await api.createProfile({ projectId, name, definition: edited({}, edits) }), edits);
    },
  );

  editing("edit", "change a profile, for later launches").action(async (name: string, edits: Edits) => {
    const { api, projectId } = await inProject(installation, edits);
    const { definition } = await api.getProfile({ projectId, name });
    report(await api.updateProfile({ projectId, name, definition: edited(definition, edits) }), edits);
  });

  command("delete", "delete a profile")
    .argument("<name>")
    .action(async (name: string, options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      const result = await api.deleteProfile({ projectId, name });
      return options.json ? printJson(result) : print(`Deleted "${name}".`);
    });

  command("compare", "success rate, time and cost of each profile")
    .option("--days <n>", "how far back (default: 30)", wholeNumber(1, 3650))
    .action(async (options: ProjectOptions & { days?: number }) => {
      const { api, projectId } = await inProject(installation, options);
      const { days, standings } = await api.compareProfiles({ projectId, days: options.days });
      if (options.json) return printJson({ days, standings });
      if (standings.length === 0) return print(`No run of the last ${days} days has ended.`);
      const rows = standings.map(
        ({ profile: name, succeeded, failed, successRate, medianMs, cost, costPerSuccess }) => [
          name ?? "(none)",
          successRate === null ? "-" : `${Math.round(successRate * 100)}% (${succeeded} of ${succeeded + failed})`,
          medianMs === null ? "-" : duration(medianMs),
          costPerSuccess ? formatCost(costPerSuccess) : "-",
          formatCost(cost),
        ],
      );
      print(table([["PROFILE", "SUCCEEDED", "MEDIAN TIME", "PER SUCCESS", "COST"], ...rows]));
    });
}
