import type { Reader } from "../storage/store.ts";
import { toCommand } from "../verification/command.ts";
import { defaultSettings, type Settings, type SettingsLayer, type SettingSource, settingSources } from "./settings.ts";

export interface Resolved {
  settings: Settings;
  sources: Record<keyof Settings, SettingSource>;
}

/** The strongest layer that names a setting decides it. A provider's options, roles and MCP servers are merged one by one. */
export function resolveSettings(layers: Partial<Record<SettingSource, SettingsLayer>>): Resolved {
  const chosen: SettingsLayer = {};
  const providers: Settings["providers"] = {};
  const roles: Settings["roles"] = {};
  const providerVariables: Settings["providerVariables"] = {};
  const mcpServers: Settings["mcpServers"] = {};
  const sources = Object.fromEntries(Object.keys(defaultSettings).map((key) => [key, "default"]));
  for (const source of settingSources) {
    const layer = layers[source] ?? {};
    // A model and an effort belong to the provider that they were chosen for.
    if (layer.provider !== undefined && layer.provider !== (chosen.provider ?? defaultSettings.provider)) {
      delete chosen.model;
      delete chosen.effort;
      Object.assign(sources, { model: "default", effort: "default" });
    }
    for (const [key, value] of Object.entries(layer)) {
      if (value === undefined) continue;
      Object.assign(chosen, { [key]: value });
      sources[key] = source;
    }
    Object.assign(roles, layer.roles);
    Object.assign(mcpServers, layer.mcpServers);
    Object.assign(providerVariables, layer.providerVariables);
    for (const [id, options] of Object.entries(layer.providers ?? {})) providers[id] = { ...providers[id], ...options };
  }
  const { checks = [], quickChecks = [], setup = [], teardown = [] } = chosen;
  return {
    settings: {
      ...defaultSettings,
      ...chosen,
      providers,
      roles,
      mcpServers,
      providerVariables,
      checks: checks.map(toCommand),
      quickChecks: quickChecks.map(toCommand),
      setup: setup.map(toCommand),
      teardown: teardown.map(toCommand),
    },
    sources: sources as Resolved["sources"],
  };
}

/** The settings of all projects. */
export const globalSettings = (reader: Reader) => resolveSettings({ global: reader.settings.get(null) }).settings;

/** Those of a project over them, without what any of its repositories says. */
export const projectSettings = (reader: Reader, projectId: string | null, flag?: SettingsLayer) =>
  resolveSettings({ global: reader.settings.get(null), project: reader.settings.get(projectId), flag }).settings;
