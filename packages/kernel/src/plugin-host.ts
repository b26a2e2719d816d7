import { type Forge, type Logger, messageOf, type Ports, type Provider } from "@railyard/core";
import type { Plugin } from "./plugin.ts";
import { check, checkContributions, checkPlugin } from "./shapes.ts";

/** A plugin, alone or with its configuration. */
export type PluginEntry = Plugin | { plugin: Plugin; config: unknown };

function refuseRepeats(kind: string, all: { id: string }[]) {
  const repeated = all.find(({ id }, index) => all.findIndex((other) => other.id === id) !== index);
  if (repeated) throw new Error(`the ${kind} "${repeated.id}" is already registered`);
}

/** Activates each plugin whole or not at all. A broken one is reported, and the rest start. */
export async function activatePlugins(
  entries: readonly PluginEntry[],
  logger: Logger,
): Promise<Pick<Ports, "providers" | "forges">> {
  const active = new Set<string>();
  const providers: Provider[] = [];
  const forges: Forge[] = [];
  const problems: { id: string; message: string }[] = [];

  for (const entry of entries) {
    const { plugin, config = {} } = "plugin" in entry ? entry : { plugin: entry };
    try {
      checkPlugin(plugin);
      if (active.has(plugin.id)) throw new Error("another plugin has the same id");
      const contributions = await plugin.setup({
        config: plugin.config ? check(plugin.config, config) : config,
        logger,
      });
      checkContributions(contributions);
      refuseRepeats("provider", [...providers, ...(contributions.providers ?? [])]);
      refuseRepeats("forge", [...forges, ...(contributions.forges ?? [])]);
      providers.push(...(contributions.providers ?? []));
      forges.push(...(contributions.forges ?? []));
      active.add(plugin.id);
    } catch (error) {
      const message = `The plugin "${plugin.id}" was not activated: ${messageOf(error)}. Correct or remove it.`;
      problems.push({ id: plugin.id, message });
      logger.error(message);
    }
  }
  return { providers: { list: () => providers, problems: () => problems }, forges: { list: () => forges } };
}
