import { describeIssues, refuse } from "../errors.ts";
import { defaultSettings, type SettingsLayer, settingsLayerSchema } from "./settings.ts";

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A copy with a value at a path. Null removes it, and then whatever is left empty. */
export function withValue(target: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const entries = new Map(Object.entries(isRecord(target) ? target : {}));
  const inner = withValue(entries.get(key), rest, value);
  if (inner === null) entries.delete(key);
  else entries.set(key, inner);
  return entries.size > 0 ? Object.fromEntries(entries) : null;
}

/** Applies changes keyed by dotted name, such as `providers.claude.path`. Null removes a setting. */
export function editSettings(layer: SettingsLayer, changes: Record<string, unknown>) {
  let edited: unknown = layer;
  for (const [name, value] of Object.entries(changes)) {
    const path = name.split(".");
    if (!Object.hasOwn(defaultSettings, path[0] ?? ""))
      return refuse(
        "invalid_settings",
        `There is no setting "${name}". The settings are: ${Object.keys(defaultSettings).join(", ")}.`,
      );
    edited = withValue(edited, path, value);
  }
  const parsed = settingsLayerSchema.safeParse(edited ?? {});
  return parsed.success
    ? parsed.data
    : refuse("invalid_settings", `${describeIssues(parsed.error)}. Nothing was changed.`);
}
