import { defaultSettings, plainText } from "@railyard/core/api";
import type { Command } from "commander";
import { fromJson, jsonOption, repoOption } from "../arguments.ts";
import { wrongCall } from "../exit.ts";
import { print, printJson, table } from "../output.ts";
import { callerVariables, placeHere } from "../project.ts";
import { type Installation, openServer } from "../server-process.ts";

interface ConfigOptions {
  global?: boolean;
  repo?: string;
  json?: boolean;
}

const LISTS = Object.entries(defaultSettings).flatMap(([name, value]) => (Array.isArray(value) ? name : []));
const WORDS = ["baseBranch", "provider", "model", "effort", "loop", "baseRemote", "providers.command.command"];

/** A list takes one argument for each item. Anything may also be given as JSON. */
function parseValue(name: string, values: string[]) {
  const [first = "", ...rest] = values;
  if (LISTS.includes(name) || name.startsWith("providerVariables."))
    return rest.length === 0 && Array.isArray(fromJson(first)) ? fromJson(first) : values;
  if (rest.length > 0) throw wrongCall(`${name} takes one value. Put it in quotes if it has spaces.`);
  return WORDS.includes(name) || /\.(model|effort)$/.test(name) ? first : fromJson(first);
}

const show = (value: unknown) => plainText(typeof value === "string" ? value : JSON.stringify(value ?? null));

const valueAt = (settings: unknown, name: string) =>
  name.split(".").reduce((value, key) => new Map(Object.entries(value ?? {})).get(key), settings);

export function addConfigCommand(program: Command, installation: Installation) {
  const config = program.command("config").description("show or change settings");
  const subcommand = (name: string, isDefault = false) =>
    config
      .command(name, { isDefault })
      .option("--global", "the settings of all projects")
      .addOption(repoOption())
      .addOption(jsonOption());

  async function open(options: ConfigOptions) {
    const api = await openServer(installation);
    return { api, place: options.global ? undefined : await placeHere(api, options.repo) };
  }

  async function read(options: ConfigOptions): Promise<{ settings: object; sources?: Record<string, string> }> {
    const { api, place } = await open(options);
    if (!place) return { settings: await api.getSettings() };
    const { settings, sources } = await api.planLaunch({ ...place, env: callerVariables() });
    return { settings, sources };
  }

  async function change(name: string, value: unknown, options: ConfigOptions) {
    const { api, place } = await open(options);
    const settings = await api.updateSettings({ ...place, changes: { [name]: value } });
    const scope = options.global ? "all projects" : "this project";
    if (options.json) printJson({ settings });
    else print(value === null ? `${name} is no longer set for ${scope}.` : `${name} is ${show(value)} for ${scope}.`);
  }

  subcommand("list", true)
    .description("every setting that a run would use, and where it comes from")
    .action(async (options: ConfigOptions) => {
      const { settings, sources } = await read(options);
      if (options.json) return printJson({ settings, sources });
      const rows = Object.entries(settings).map(([name, value]) => [name, sources?.[name] ?? "global", show(value)]);
      print(rows.length > 0 ? table([["SETTING", "FROM", "VALUE"], ...rows]) : "Nothing is set for all projects.");
    });

  subcommand("get")
    .description("one setting")
    .argument("<name>")
    .action(async (name: string, options: ConfigOptions) => {
      const { settings, sources } = await read(options);
      if (sources && !Object.hasOwn(sources, name.split(".")[0] ?? ""))
        throw wrongCall(`There is no setting "${name}". \`railyard config\` lists them.`);
      const value = valueAt(settings, name) ?? null;
      return options.json ? printJson(value) : print(show(value));
    });

  subcommand("set")
    .description("store a setting; a list takes one argument for each item")
    .argument("<name>")
    .argument("<value...>")
    .action((name: string, values: string[], options: ConfigOptions) =>
      change(name, parseValue(name, values), options),
    );

  subcommand("add")
    .description("store a list as it now holds, with more items")
    .argument("<name>")
    .argument("<item...>")
    .action(async (name: string, items: string[], options: ConfigOptions) => {
      if (!LISTS.includes(name)) throw wrongCall(`"${name}" is no list. These are: ${LISTS.join(", ")}.`);
      const held: unknown[] = [valueAt((await read(options)).settings, name) ?? []].flat();
      await change(name, [...new Set([...held, ...items])], options);
    });

  subcommand("unset")
    .description("remove a stored setting")
    .argument("<name>")
    .action((name: string, options: ConfigOptions) => change(name, null, options));
}
