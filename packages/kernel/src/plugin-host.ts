import { describeIssues, type Forge, type Logger, messageOf, type Ports, type Provider } from "@railyard/core";
import { z } from "zod";
import { API_VERSION, type Plugin } from "./plugin.ts";

/** A plugin, alone or with its configuration. */
export type PluginEntry = Plugin | { plugin: Plugin; config: unknown };

const identifier = z.string().regex(/^[a-z][a-z0-9-]{0,39}$/, "must be lower-case letters, digits and hyphens");
const callable = z.custom((value) => typeof value === "function", "must be a function");
const words = z.array(z.string());

const pluginShape = z.object({
  id: identifier,
  apiVersion: z.literal(API_VERSION, `must be ${API_VERSION}, which this Railyard speaks`),
  setup: callable,
});

const contributionsShape = z.strictObject({
  forges: z
    .array(z.object({ id: identifier, name: z.string(), variables: words, recognise: callable, open: callable }))
    .optional(),
  providers: z
    .array(
      z.object({
        id: identifier,
        name: z.string(),
        models: words,
        defaultModel: z.string().nullable(),
        efforts: words,
        capabilities: z.object({ resume: z.boolean(), structuredReply: z.boolean(), reportsCost: z.boolean() }),
        variables: words,
        localFiles: words,
        options: z.object({ safeParse: callable }),
        detect: callable,
        call: callable,
      }),
    )
    .optional(),
});

function check<Value>(schema: z.ZodType<Value>, value: unknown) {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Error(describeIssues(parsed.error));
  return parsed.data;
}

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
      check(pluginShape, plugin);
      if (active.has(plugin.id)) throw new Error("another plugin has the same id");
      const contributions = await plugin.setup({
        config: plugin.config ? check(plugin.config, config) : config,
        logger,
      });
      check(contributionsShape, contributions);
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
