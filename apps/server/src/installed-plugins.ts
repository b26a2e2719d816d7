import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { messageOf, pluginConfigSchema, type Plugins, type Processes, refuse } from "@railyard/core";
import type { PluginHost } from "@railyard/kernel";
import { z } from "zod";
import { linkPeers } from "./peers.ts";
import { installPackage, loadPackage } from "./plugin-package.ts";

const installedSchema = z.object({
  id: z.string(),
  /** The package's. */
  name: z.string(),
  source: z.string(),
  /** Each installation has a new one, because Node never loads a path twice. */
  folder: z.string().regex(/^package-\w+$/),
  config: pluginConfigSchema,
});
type Installed = z.infer<typeof installedSchema>;

/** Activates the plugins in the data folder. Gives what makes the port through which they are changed. */
export async function installedPlugins(root: string, host: PluginHost) {
  const file = join(root, "plugins.json");
  const entryOf =
    ({ folder, config }: Pick<Installed, "folder" | "config">) =>
    async () => {
      linkPeers(root);
      return { plugin: await loadPackage(join(root, folder)), config };
    };
  const discard = ({ folder }: Pick<Installed, "folder">) =>
    rmSync(join(root, folder), { recursive: true, force: true });

  function read() {
    try {
      return existsSync(file) ? z.array(installedSchema).parse(JSON.parse(readFileSync(file, "utf8"))) : [];
    } catch {
      throw refuse(
        "invalid_plugin",
        `${file} is not a list of plugins. Correct it, or delete it and add the plugins again`,
      );
    }
  }

  function save(without: string | undefined, ...added: Installed[]) {
    const all = [...read().filter(({ id }) => id !== without), ...added];
    writeFileSync(`${file}.new`, JSON.stringify(all, null, 2), { mode: 0o600, flush: true });
    renameSync(`${file}.new`, file);
  }

  function find(id: string) {
    const installed = read().find((one) => one.id === id);
    if (installed) return installed;
    throw refuse(
      "plugin_not_found",
      `No plugin "${id}" is installed. \`railyard plugin list\` shows those that are; built-in ones stay.`,
    );
  }

  let previous: Promise<unknown> = Promise.resolve();
  const inTurn = <Value>(change: () => Promise<Value>) => (previous = previous.then(change, change)) as Promise<Value>;

  try {
    for (const installed of read()) await host.activateOrReport(installed.id, entryOf(installed), installed.source);
  } catch (error) {
    await host.activateOrReport(basename(file), () => Promise.reject(error));
  }

  return (processes: Processes): Plugins => ({
    list: host.list,

    add: (request) =>
      inTurn(async () => {
        const { source } = request;
        mkdirSync(root, { recursive: true, mode: 0o700 });
        const folder = basename(mkdtempSync(join(root, "package-")));
        try {
          const name = await installPackage(processes, join(root, folder), request);
          const old = read().find((one) => one.name === name);
          const config = request.config ?? old?.config ?? {};
          const { id, activate } = await host.prepare(entryOf({ folder, config }), source, old?.id);
          save(old?.id, { id, name, source, folder, config });
          activate();
          if (old) discard(old);
          return host.list().findLast((plugin) => plugin.id === id) as ReturnType<Plugins["list"]>[number];
        } catch (error) {
          discard({ folder });
          throw refuse(
            "invalid_plugin",
            `${source} was not added: ${messageOf(error)}. Correct that, and add it again.`,
          );
        }
      }),

    configure: (id, changes) =>
      inTurn(async () => {
        const installed = find(id);
        if (Object.keys(changes).length === 0) return installed.config;
        const config = Object.fromEntries(
          Object.entries({ ...installed.config, ...changes }).filter(([, value]) => value !== null),
        );
        const { activate } = await host
          .prepare(entryOf({ ...installed, config }), installed.source, id)
          .catch((error: unknown) => {
            throw refuse(
              "invalid_plugin",
              `The plugin "${id}" does not take that: ${messageOf(error)}. Nothing was changed.`,
            );
          });
        save(id, { ...installed, config });
        activate();
        return config;
      }),

    remove: (id) =>
      inTurn(async () => {
        const installed = find(id);
        save(id);
        host.deactivate(id);
        discard(installed);
      }),
  });
}
