import type { Caller } from "../operations/operation.ts";
import type { SettingsLayer } from "./settings.ts";

const HIDDEN = "[hidden]";

const mapValues = <From, To>(record: Record<string, From>, change: (value: From) => To) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));

/** Providers' options and MCP servers' command lines may hold keys. Only a caller that could set them sees more than their names. */
export function settingsFor<Shown extends Pick<SettingsLayer, "providers" | "mcpServers">>(
  caller: Caller,
  settings: Shown,
): Shown {
  if (caller.tiers.includes("admin")) return settings;
  const { providers, mcpServers } = settings;
  return {
    ...settings,
    ...(providers && { providers: mapValues(providers, (options) => mapValues(options, () => HIDDEN)) }),
    ...(mcpServers && { mcpServers: mapValues(mcpServers, () => ({ command: HIDDEN, args: [] })) }),
  };
}
