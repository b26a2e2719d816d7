import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { plainText, type PluginView } from "@railyard/core/api";
import { linkPeers } from "@railyard/server/peers";
import type { Command } from "commander";
import { assignment } from "../arguments.ts";
import { wrongCall } from "../exit.ts";
import { print, printJson, table } from "../output.ts";
import { pluginTemplate } from "../plugin-template.ts";
import { callerVariables } from "../project.ts";
import { type Installation, openServer } from "../server-process.ts";
import { subcommandsOf } from "../subcommands.ts";

interface Options {
  set?: Record<string, unknown>;
  json?: boolean;
}

function scaffold(folder: string) {
  const id = basename(folder).replace(/^railyard-plugin-/, "");
  if (!/^[a-z][a-z0-9-]{0,39}$/.test(id))
    throw wrongCall(
      `The folder's name becomes the plugin's id, and "${id}" cannot. Use lower-case letters, digits and hyphens.`,
    );
  mkdirSync(folder, { recursive: true });
  if (readdirSync(folder).length > 0) throw wrongCall(`${folder} is not empty. Name a new folder.`);
  for (const [name, text] of Object.entries(pluginTemplate(id))) writeFileSync(join(folder, name), text);
  linkPeers(folder);
  return id;
}

const gives = ({ providers, forges, importers, steps, connections, schedulers }: PluginView) =>
  [
    ...providers.map((id) => `the provider ${id}`),
    ...forges.map((id) => `the forge ${id}`),
    ...importers.map((id) => `the format ${id}`),
    ...steps.map((id) => `the step ${id}`),
    ...connections.map((id) => `the connection ${id}`),
    ...schedulers.map((id) => `the scheduler ${id}`),
  ].join(", ") || "nothing";

export function addPluginCommands(program: Command, installation: Installation) {
  const plugin = program.command("plugin").description("make, install, list and remove plugins");
  const command = subcommandsOf(plugin);
  const settable = (name: string, description: string) =>
    command(name, description).option(
      "--set <name=value>",
      "one of its settings, as text or JSON; may be repeated",
      assignment,
    );

  command("new", "start a plugin with one provider, and its test")
    .argument("<folder>", "its name becomes the id")
    .action((given: string, { json }: Options) => {
      const folder = resolve(given);
      const id = scaffold(folder);
      if (json) return printJson({ id, folder });
      const steps = [
        `npm test --prefix ${given}`,
        `railyard plugin add ${folder}`,
        `railyard run "Try it" --provider ${id} --loop freestyle`,
      ];
      print(`Made the plugin "${id}" in ${folder}. Edit index.mjs, then:\n\n  ${steps.join("\n  ")}`);
    });

  settable("add", "install a plugin, or a new version of one; it runs with your rights")
    .argument("<source>", "a folder, a tarball or an npm package")
    .action(async (given: string, { set: config, json }: Options) => {
      const source = existsSync(given) || /^[./]|\.(tgz|tar\.gz)$/.test(given) ? resolve(given) : given;
      const api = await openServer(installation);
      const added = await api.addPlugin({ source, config, env: callerVariables(["NPM_*", "npm_config_*"]) });
      return json ? printJson(added) : print(`Added "${added.id}", which gives ${gives(added)}.`);
    });

  command("list", "all plugins, with what each gives or why it is not active").action(async ({ json }: Options) => {
    const { plugins } = await (await openServer(installation)).listPlugins();
    const rows = plugins.map((one) => [one.id, one.source ?? "built in", one.problem ?? gives(one)]);
    return json ? printJson({ plugins }) : print(plainText(table([["PLUGIN", "FROM", "GIVES"], ...rows])));
  });

  settable("config", "show or change an installed plugin's settings; null removes one")
    .argument("<id>")
    .action(async (pluginId: string, { set: changes }: Options) => {
      printJson((await (await openServer(installation)).configurePlugin({ pluginId, changes })).config);
    });

  command("remove", "deactivate an installed plugin and delete its copy")
    .argument("<id>")
    .action(async (pluginId: string, { json }: Options) => {
      const result = await (await openServer(installation)).removePlugin({ pluginId });
      return json ? printJson(result) : print(`Removed "${pluginId}".`);
    });
}
